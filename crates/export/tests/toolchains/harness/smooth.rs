// Plays the script on standard input to the named export. `../smooth.rs` describes it.

struct Replay {
    frames: Vec<Vec<i32>>,
    frame: usize,
}

macro_rules! programs {
    ($($name:ident,)*) => {
        $(impl exports::$name::Robot for Replay {
            fn read(&mut self, sensor: exports::$name::Sensor) -> i32 {
                println!("read {}", sensor as usize);
                self.frames[self.frame][1 + sensor as usize]
            }

            fn set_wheels(&mut self, left: f32, right: f32) {
                println!("wheels {left} {right}");
            }
        })*

        fn main() {
            let numbers = |line: String| line.split(' ').map(|word| word.parse().unwrap()).collect();
            let frames = std::io::stdin().lines().skip(1).map(Result::unwrap).map(numbers).collect();
            let mut robot = Replay { frames, frame: 0 };
            $(if std::env::args().nth(1).unwrap() == stringify!($name) {
                let mut controller = exports::$name::Controller::default();
                while controller.tick(&mut robot) {
                    robot.frame += 1;
                }
            })*
            println!("end {}", robot.frame);
        }
    };
}
