// Takes metres, radians and hundredths of a second, and checks the order of the calls.

#include "eyebot.h"

#include "../robios.h"

enum { DRIVE = 77 };
static bool controlled;
static PSDHandle measuring;

PSDHandle PSDInit(DeviceSemantics name) {
    require(name == PSD_FRONT || name == PSD_LEFT || name == PSD_RIGHT, "a sensor has a name");
    return name == PSD_FRONT ? 1 : name == PSD_LEFT ? 2 : 4;
}

int PSDStart(PSDHandle mask, BOOL cycle) {
    measuring = cycle ? mask : 0;
    return 0;
}

int PSDGet(PSDHandle handle) {
    require((handle & measuring) && !polls_left, "a started sensor is read at rest");
    return measure(handle / 2);
}

int PSDStop(void) { return measuring = 0; }

int PSDRelease(void) {
    require(!measuring, "the sensors are stopped before they are released");
    return 0;
}

VWHandle VWInit(DeviceSemantics name, int timescale) {
    return name == -700 && timescale == 1 ? DRIVE : 0;
}

int VWStartControl(VWHandle handle, float vv, float tv, float vw, float tw) {
    controlled = handle == DRIVE && vv > 0 && tv > 0 && vw > 0 && tw > 0;
    return 0;
}

static int begin(VWHandle handle, const char *verb, double amount) {
    require(handle == DRIVE && controlled, "a move starts under control");
    return begin_move(verb, amount);
}

int VWDriveStraight(VWHandle handle, meter delta, meterPerSec speed) {
    require(speed > 0.01 && speed <= 0.6, "the speed is positive, in m/s");
    return begin(handle, "drive", delta * 1000.0);
}

int VWDriveTurn(VWHandle handle, radians delta, radPerSec speed) {
    require(speed > 0.1 && speed <= 5.2, "the speed is positive, in rad/s");
    return begin(handle, "turn", delta * 57.29577951);
}

int VWDriveDone(VWHandle handle) { return handle == DRIVE ? poll_move() : -1; }

int VWSetSpeed(VWHandle handle, meterPerSec speed, radPerSec turn_speed) {
    require(handle == DRIVE && speed == 0 && turn_speed == 0, "it only stops");
    return halt();
}

int VWRelease(VWHandle handle) {
    require(handle == DRIVE && !polls_left, "the drive is released at rest");
    controlled = false;
    return 0;
}

int OSWait(int hundredths) { return sleep_ms(10 * hundredths); }
