//! The Santa Fe trail and the ant's language.

use thigmo_gp::sexpr::{Op, Primitive, PrimitiveSet, Subtree, Tree};

pub const PELLETS: u32 = 89;
const STEPS: u32 = 600;

/// The columns that hold a pellet, for each row of the 32 x 32 torus.
#[rustfmt::skip]
const FOOD: [&[u32]; 32] = [
    &[1, 2, 3], &[3], &[3, 25, 26, 27], &[3, 24, 29], &[3, 24, 29],
    &[3, 4, 5, 6, 8, 9, 10, 11, 12, 21, 22], &[12, 29], &[12, 20], &[12, 20], &[12, 20, 29], &[20],
    &[12], &[12, 29], &[12, 20], &[12, 20, 26, 27, 28], &[17, 23], &[], &[12], &[12, 16, 24],
    &[12, 16, 27], &[12, 16], &[12, 16], &[12, 26], &[12, 23], &[3, 4, 7, 8, 9, 10, 11, 16],
    &[1, 16], &[1, 16], &[1, 8, 9, 10, 11, 12, 13, 14], &[1, 7], &[7], &[2, 3, 4, 5], &[],
];

const MOVE: Op = Op(0);
const LEFT: Op = Op(1);
const RIGHT: Op = Op(2);
const IF_FOOD_AHEAD: Op = Op(3);

pub fn language() -> PrimitiveSet {
    let names =
        [("Move", 0), ("Left", 0), ("Right", 0), ("IfFoodAhead", 2), ("Prog2", 2), ("Prog3", 3)];
    PrimitiveSet::untyped(names.map(|(name, arity)| Primitive::function(name, arity)).into())
        .expect("the names are distinct")
}

/// How many pellets the ant eats under `program`.
pub fn eaten(program: &Tree) -> u32 {
    let food = FOOD.map(|columns| columns.iter().map(|column| 1 << column).sum());
    let mut ant = Ant { food, at: (0, 0), facing: (0, 1), steps: 0, eaten: 0 };
    while ant.steps < STEPS && ant.eaten < PELLETS {
        ant.run(program.root());
    }
    ant.eaten
}

struct Ant {
    food: [u32; 32],
    /// Row and column, as is `facing`.
    at: (i32, i32),
    facing: (i32, i32),
    steps: u32,
    eaten: u32,
}

impl Ant {
    #[inline(always)]
    fn run(&mut self, node: Subtree) {
        if node.size() > 1 {
            return self.call(node);
        }
        let (down, right) = self.facing;
        match node.op() {
            _ if self.steps == STEPS => return,
            MOVE => {
                self.eaten += u32::from(self.food_ahead());
                self.at = self.ahead();
                self.food[self.at.0 as usize] &= !(1 << self.at.1);
            }
            LEFT => self.facing = (-right, down),
            RIGHT => self.facing = (right, -down),
            _ => unreachable!("the other primitives have arguments"),
        }
        self.steps += 1;
    }

    fn call(&mut self, node: Subtree) {
        if node.op() == IF_FOOD_AHEAD {
            let [then, otherwise] = node.arguments();
            self.run(if self.food_ahead() { then } else { otherwise });
        } else {
            node.children().for_each(|child| self.run(child));
        }
    }

    fn ahead(&self) -> (i32, i32) {
        ((self.at.0 + self.facing.0) & 31, (self.at.1 + self.facing.1) & 31)
    }

    fn food_ahead(&self) -> bool {
        let (row, column) = self.ahead();
        self.food[row as usize] >> column & 1 == 1
    }
}
