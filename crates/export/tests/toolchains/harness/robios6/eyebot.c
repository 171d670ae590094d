// Takes metres, radians and hundredths of a second, and checks the order of the calls.

#include "eyebot.h"

#include "../replay.h"

enum { DRIVE = 77 };
static bool controlled, moving, has_begun;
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
    require((handle & measuring) && !moving, "a started sensor is read at rest");
    return (int)logged_reading(handle / 2);
}

int PSDStop(void) { return measuring = 0; }

int PSDRelease(void) {
    require(!measuring, "the sensors are stopped before they are released");
    return 0;
}

VWHandle VWInit(DeviceSemantics name, int timescale) {
    return name == VW_DRIVE && timescale == 1 ? DRIVE : 0;
}

int VWStartControl(VWHandle handle, float vv, float tv, float vw, float tw) {
    controlled = handle == DRIVE && vv > 0 && tv > 0 && vw > 0 && tw > 0;
    return 0;
}

static int begin(VWHandle handle, const char *verb, double amount) {
    require(handle == DRIVE && controlled && !moving, "a move starts under control, at rest");
    moving = step(verb, amount);
    return 0;
}

int VWDriveStraight(VWHandle handle, meter delta, meterPerSec speed) {
    require(speed > 0.01 && speed <= 0.6, "the speed is positive, in m/s");
    return begin(handle, "drive", delta * 1000.0);
}

int VWDriveTurn(VWHandle handle, radians delta, radPerSec speed) {
    require(speed > 0.1 && speed <= 5.2, "the speed is positive, in rad/s");
    return begin(handle, "turn", delta * 57.29577951);
}

int VWDriveWait(VWHandle handle) {
    moving = moving && handle != DRIVE;
    return 0;
}

int VWRelease(VWHandle handle) {
    require(handle == DRIVE && !moving, "the drive is released at rest");
    controlled = false;
    return 0;
}

int OSWait(int hundredths) {
    require(hundredths >= 5 && hundredths <= 50, "a wait is in hundredths of a second");
    return has_begun && !step("wait", 0);
}

int KEYRead(void) {
    has_begun = true;
    return frame == stop_frame ? KEY4 : 0;
}
