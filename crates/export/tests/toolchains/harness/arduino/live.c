// Runs a sketch on a robot that another process simulates: live SKETCH.ino SKETCH.elf
//
// It prints `power MS LEFT RIGHT` when the motors change and at least ten times a second, and `read MS
// SENSOR AGE_MS` when a sensor measures. Each gets a line with a number: the distance, or for `power`
// 0 to go on, 1 to press the button, and 2 to end. The serial port's lines are `serial TEXT`.
// FAULT in the environment names a fault, which the sensors have from FAULT_MS on.

#include "board.h"

static void require(bool holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "broken: %s\n", rule);
        exit(1);
    }
}

static long answer(void) {
    long number;
    fflush(stdout);
    require(scanf("%ld", &number) == 1, "each question has an answer");
    return number;
}

static long distance(int sensor, double age_ms, bool) {
    printf("read %.3f %d %.3f\n", now_ms(), sensor, age_ms);
    return answer();
}

static bool has_fault(const char *fault) {
    return getenv("FAULT") && strcmp(getenv("FAULT"), fault) == 0 && now_ms() >= setting("FAULT_MS", 0);
}

static void on_motors(void) {}
static void on_led_off(void) {}
static void on_line(const char *line) { printf("serial %s", line); }

int main(int count, char **arguments) {
    require(count == 3, "there are two arguments");
    switch_on(arguments[1], arguments[2]);
    int left = 0, right = 0;
    for (double told_ms = 0;; run_for(0.5)) {
        if (power(0) != left || power(1) != right || now_ms() >= told_ms + 100) {
            left = power(0), right = power(1), told_ms = now_ms();
            printf("power %.3f %d %d\n", told_ms, left, right);
            long order = answer();
            if (order == 2) {
                return 0;
            }
            if (order == 1) {
                press_button();
            }
            refresh_pins();
        }
    }
}
