// Plays the script on standard input to the named export. `case.rs` describes it.

struct Replay {
    /// The script's first line, and then its frames.
    lines: Vec<Vec<i32>>,
    frame: usize,
}

impl Replay {
    fn step(&mut self, verb: &str, amount: f32) -> bool {
        println!("{verb} {amount}");
        self.frame += 1;
        self.lines[1 + self.frame][0] == 1
    }
}

/// What a drive returns: nothing, or for the point robot whether it was made.
trait Driven {
    fn of(made: bool) -> Self;
}

impl Driven for () {
    fn of(_: bool) {}
}

impl Driven for bool {
    fn of(made: bool) -> bool {
        made
    }
}

macro_rules! programs {
    ($($name:ident: $driven:ty,)*) => {
        $(impl exports::$name::Robot for Replay {
            fn read(&mut self, sensor: exports::$name::Sensor) -> i32 {
                println!("read {}", sensor as usize);
                self.lines[1 + self.frame][1 + sensor as usize]
            }
            fn drive(&mut self, distance: f32) -> $driven {
                Driven::of(self.step("drive", distance))
            }
            fn turn(&mut self, degrees: f32) {
                self.step("turn", degrees);
            }
            fn wait(&mut self) {
                self.step("wait", 0.0);
            }
            fn should_stop(&mut self) -> bool {
                self.frame == self.lines[0][2] as usize
            }
        })*

        fn main() {
            let numbers = |line: String| line.split(' ').map(|word| word.parse().unwrap()).collect();
            let lines = std::io::stdin().lines().map(Result::unwrap).map(numbers).collect();
            let replay = &mut Replay { lines, frame: 0 };
            let actions = match std::env::args().nth(1).unwrap().as_str() {
                $(stringify!($name) => exports::$name::run(replay),)*
                name => panic!("there is no {name}"),
            };
            println!("end {actions}");
        }
    };
}
