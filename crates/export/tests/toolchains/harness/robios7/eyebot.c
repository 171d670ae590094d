// Takes mm, degrees and milliseconds, and checks the order of the calls.

#include "eyebot.h"

#include "../replay.h"

static bool moving;

int PSDGet(int psd) {
    require(psd >= 1 && psd <= 3 && !moving, "a sensor from 1 to 3 is read at rest");
#ifdef EARLY_NUMBERS
    psd = psd == PSD_FRONT ? 1 : psd == PSD_LEFT ? 2 : 3;
#endif
    return (int)logged_reading(psd - 1);
}

int VWStraight(int dist, int lin_speed) {
    require(!moving && lin_speed > 10 && lin_speed <= 400, "it starts at rest, in mm/s");
    moving = step("drive", dist);
    return 0;
}

int VWTurn(int angle, int ang_speed) {
    require(!moving && ang_speed > 10 && ang_speed <= 90, "it starts at rest, in degrees/s");
    moving = step("turn", angle);
    return 0;
}

int VWWait(void) { return moving = false; }

int VWSetSpeed(int lin_speed, int ang_speed) {
    require(!moving && lin_speed == 0 && ang_speed == 0, "it only stops, after the last move");
    return 0;
}

int OSWait(int ms) {
    require(ms > 50 && ms <= 500, "a wait is in milliseconds");
    return !step("wait", 0);
}

int KEYRead(void) { return frame == stop_frame ? KEY4 : 0; }
