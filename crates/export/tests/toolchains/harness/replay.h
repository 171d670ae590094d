// Plays the script on standard input, and logs each call. `case.rs` describes both.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int sensor_count, frame_count, stop_frame, frame;
static long script[4096][1 + 16];

static void require(bool holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "broken at frame %d: %s\n", frame, rule);
        exit(1);
    }
}

__attribute__((constructor)) static void read_script(void) {
    require(scanf("%d %d %d", &sensor_count, &frame_count, &stop_frame) == 3, "there is a script");
    require(sensor_count <= 16 && frame_count <= 4096, "the script fits");
    for (int cell = 0; cell < frame_count * (1 + sensor_count); cell++) {
        long *value = &script[cell / (1 + sensor_count)][cell % (1 + sensor_count)];
        require(scanf("%ld", value) == 1, "the script is whole");
    }
}

static long reading(int sensor) {
    return script[frame][1 + sensor];
}

static long logged_reading(int sensor) {
    printf("read %d\n", sensor);
    return reading(sensor);
}

// Says whether the simulator made the move.
static inline bool step(const char *verb, double amount) {
    printf("%s %f\n", verb, amount);
    require(++frame < frame_count, "no action follows the last");
    return script[frame][0];
}
