//! Generated maps keep their rules, and survive being written and read.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use thigmo_world::formats::{read_maz, write_maz};
use thigmo_world::generate::{Category, MazeKind, corridor, hall, maze};
use thigmo_world::{Grid, Map, Walls};

fn grid(map: &Map) -> &Grid {
    let Walls::Grid(grid) = &map.walls else { panic!("generated maps are grids") };
    grid
}

fn reread(map: &Map) -> Map {
    read_maz(&write_maz(grid(map), Some(map.start), map.goal)).unwrap().place(186.0).unwrap().map
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn corridors_have_their_category_s_steps_and_turns(seed: u64, category in 1..=5u8) {
        let map = corridor(category.try_into().unwrap(), 360.0, &mut Rng::seed_from_u64(seed));
        let grid = grid(&map);
        let reached = grid.cells().zip(grid.steps_from(grid.cell_at(map.start.at)));
        let exits: Vec<Vec<_>> = reached.filter(|(_, steps)| steps.is_some()).map(|(cell, _)| grid.exits(cell).collect()).collect();
        let turns = exits.iter().filter(|sides| sides.len() == 2 && sides[0] != sides[1].turned(2)).count();
        let expected = [(7, 1), (13, 3), (20, 6), (28, 10), (36, 14)][usize::from(category - 1)];
        prop_assert_eq!((exits.len() - 1, turns), expected);
        prop_assert!(exits.iter().all(|sides| sides.len() <= 2));
        prop_assert_eq!(reread(&map), map);
    }

    #[test]
    fn pockets_are_dead_ends_of_one_cell_off_the_way(seed: u64, level in 1..=5u8) {
        let category = Category::try_from(level).unwrap().with_pockets(true);
        let map = corridor(category, 360.0, &mut Rng::seed_from_u64(seed));
        let (steps, pockets) = [(6, 0), (12, 0), (18, 1), (25, 1), (32, 2)][usize::from(level - 1)];
        let grid = grid(&map);
        let [from_start, from_goal] = [map.start.at, map.goal.unwrap().centre()].map(|end| grid.steps_from(grid.cell_at(end)));
        let detours = Vec::from_iter(from_start.iter().zip(from_goal).filter_map(|(there, on)| Some((*there)? + on? - steps)));
        let count = |detour| detours.iter().filter(|&&it| it == detour).count() as u32;
        prop_assert_eq!((count(0), count(2), detours.len() as u32), (steps + 1, pockets, steps + 1 + pockets));
        prop_assert_eq!(reread(&map), map);
    }

    #[test]
    fn halls_are_empty_with_a_start_off_the_walls_and_a_goal_in_a_corner(seed: u64) {
        let map = hall(400.0, &mut Rng::seed_from_u64(seed));
        let (grid, start) = (grid(&map), grid(&map).cell_at(map.start.at));
        prop_assert!(grid.encloses(start) && map.walls.clearance(map.start.at) >= 600.0);
        prop_assert_eq!(map.walls.length(), 800.0 * (grid.columns() + grid.rows()) as f32);
        let (steps, goal) = (grid.steps_from(start), grid.cell_at(map.goal.unwrap().centre()));
        let farthest = steps.iter().max().unwrap().unwrap();
        prop_assert_eq!((steps[grid.index(goal).unwrap()], map.route), (Some(farthest), 400.0 * farthest as f32));
    }

    #[test]
    fn mazes_are_trees_over_every_cell(seed: u64, side in 2..12usize, prim: bool) {
        let kind = if prim { MazeKind::Prim } else { MazeKind::DepthFirst };
        let map = maze(kind, side, 400.0, &mut Rng::seed_from_u64(seed));
        let (grid, start) = (grid(&map), grid(&map).cell_at(map.start.at));
        prop_assert!(grid.encloses(start) && grid.steps_from(start).iter().all(Option::is_some));
        prop_assert_eq!(grid.cells().flat_map(|cell| grid.exits(cell)).count(), 2 * (side * side - 1));
        prop_assert_eq!(reread(&map), map);
    }
}
