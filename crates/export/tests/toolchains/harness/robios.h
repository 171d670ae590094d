// The keys and the moves of an EyeBot, for both versions of RoBIOS.
//
// The user presses KEY2 and then KEY1, and KEY4 where the script stops. SCENE in the environment
// changes that: `refuse` presses KEY4 at the start, `interrupt` presses it in the second move, in
// `fault` the drive fails there, and in `blind` the sensors fail after it.

#include <string.h>

#include "replay.h"

static int keys_got, polls_left;
static bool has_go, has_stop, is_started, is_clear, was_stop_read;

static bool is_scene(const char *name) {
    return getenv("SCENE") && strcmp(getenv("SCENE"), name) == 0;
}

int LCDMenu(char *one, char *two, char *three, char *four) {
    require(!*two && !*three, "a key that does nothing has no label");
    has_go = *one, has_stop = *four;
    return 0;
}

int KEYGet(void) {
    require(has_go && has_stop && !is_started, "it waits for a key once, with both labelled");
    is_started = ++keys_got == 2 && !is_scene("refuse");
    return keys_got == 1 ? KEY2 : is_started ? KEY1 : KEY4;
}

// A press is reported only once.
int KEYRead(void) {
    bool is_due = is_scene("interrupt") ? frame == 2 && polls_left == 2 : frame == stop_frame && !polls_left;
    bool is_new = is_due && !was_stop_read;
    was_stop_read = was_stop_read || is_due;
    return is_new ? KEY4 : 0;
}

static int measure(int sensor) {
    return is_scene("blind") && frame == 2 ? -1 : (int)logged_reading(sensor);
}

static int begin_move(const char *verb, double amount) {
    require(is_clear && has_stop && !has_go, "it moves only after GO, with STOP labelled");
    require(!polls_left, "a move starts at rest");
    step(verb, amount);
    polls_left = 3;
    return 0;
}

static int poll_move(void) {
    return is_scene("fault") && frame == 2 ? -1 : !polls_left || !--polls_left;
}

static int halt(void) {
    if (polls_left) {
        puts("halted");
    }
    return polls_left = 0;
}

static int sleep_ms(int ms) {
    require(is_started && (is_clear ? ms >= 50 && ms <= 500 : ms == 1000), "a wait is in its unit");
    if (is_clear) {
        step("wait", 0);
    }
    is_clear = true;
    return 0;
}

__attribute__((destructor)) static void check_at_rest(void) {
    if (polls_left) {
        puts("left moving");
    }
}
