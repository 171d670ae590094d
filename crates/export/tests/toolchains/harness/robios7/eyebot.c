// Takes mm, degrees and milliseconds, and checks the order of the calls.

#include "eyebot.h"

#include "../robios.h"

int PSDGet(int psd) {
    require(psd >= 1 && psd <= 3 && !polls_left, "a sensor from 1 to 3 is read at rest");
    return measure(psd == PSD_FRONT ? 0 : psd == PSD_LEFT ? 1 : 2);
}

int VWStraight(int dist, int lin_speed) {
    require(lin_speed > 10 && lin_speed <= 400, "the speed is in mm/s");
    return begin_move("drive", dist);
}

int VWTurn(int angle, int ang_speed) {
    require(ang_speed > 10 && ang_speed <= 90, "the speed is in degrees/s");
    return begin_move("turn", angle);
}

#ifdef EARLY_CALLS
int VWDriveDone(void) { return poll_move(); }
#else
int VWDone(void) { return poll_move(); }
#endif

int VWSetSpeed(int lin_speed, int ang_speed) {
    require(lin_speed == 0 && ang_speed == 0, "it only stops");
    return halt();
}

int OSWait(int ms) { return sleep_ms(ms); }
