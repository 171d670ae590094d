// Plays a script to a sketch: replay SKETCH.ino SKETCH.elf (button | KEY)
//
// It starts the sketch with the button or a key, answers its sensors from the script, and logs what
// the motor pins do. After a key it also logs the serial port. The environment may set:
//
//   PRESS_MS, TYPE_MS  The button is pressed, or a key typed, this long after a motor first starts.
//   FAULT, FAULT_FRAME The sensors have this fault from that frame on; from frame 2 without it.
//   POWERS             The log has each move's powers.
//   WATCH_MS           How long a robot that stands still is watched; 1300 without it.

#include "board.h"

#include "../replay.h"

static bool is_typed, is_over;
static double last_event_ms, first_start_ms = INFINITY;

static long distance(int sensor, double, bool is_read) {
    return is_read ? logged_reading(sensor) : reading(sensor);
}

static bool has_fault(const char *fault) {
    return getenv("FAULT") && strcmp(getenv("FAULT"), fault) == 0 && frame >= setting("FAULT_FRAME", 2);
}

static void end_action(const char *verb, double amount) {
    step(verb, amount);
    last_event_ms = now_ms();
    refresh_pins();
    if (frame == stop_frame) {
        press_button();
    }
}

// The wheels take 20 ms to start, and then go 1 mm in 5 ms, or turn the robot 1 degree in 10.
static void on_motors(void) {
    static int left, right;
    static double began;
    int new_left = power(0), new_right = power(1);
    if (new_left || new_right) {
        first_start_ms = fmin(first_start_ms, now_ms());
        last_event_ms = INFINITY;
    } else {
        last_event_ms = now_ms();
    }
    if (new_left && new_right) {
        began = now_ms();
        if (getenv("POWERS")) {
            printf("powers %d %d\n", new_left, new_right);
        }
    } else if (left && right) {
        double ms = copysign(now_ms() - began - 20, right);
        bool is_straight = left * right > 0;
        end_action(is_straight ? "drive" : "turn", is_straight ? ms / 5 : ms / 10);
    }
    left = new_left, right = new_right;
}

static void on_led_off(void) { end_action("wait", 0); }

static void on_line(const char *line) {
    unsigned long actions;
    if (sscanf(line, "Stopped. Actions made: %lu", &actions) == 1) {
        printf("end %lu\n", actions);
        is_over = true;
    } else if (is_typed) {
        printf("serial %s", line);
    }
}

int main(int count, char **arguments) {
    require(count == 4, "there are three arguments");
    switch_on(arguments[1], arguments[2]);
    refresh_pins();
    run_for(1200);
    require(isinf(first_start_ms), "it stands still until it is started");
    last_event_ms = now_ms();
    is_typed = strcmp(arguments[3], "button") != 0;
    if (is_typed) {
        type(arguments[3][0]);
        type('\n'); // as the serial monitor sends it
    } else {
        press_button();
    }
    double press_ms = setting("PRESS_MS", INFINITY), type_ms = setting("TYPE_MS", INFINITY);
    double watch_ms = is_typed ? setting("WATCH_MS", 1300) : 3000;
    while (!is_over && now_ms() < last_event_ms + watch_ms) {
        run_for(1);
        if (now_ms() - first_start_ms >= press_ms) {
            press_ms = INFINITY;
            press_button();
        }
        if (now_ms() - first_start_ms >= type_ms) {
            type_ms = INFINITY;
            type('x');
        }
    }
    require(is_over || is_typed, "the run ends with a message");
}
