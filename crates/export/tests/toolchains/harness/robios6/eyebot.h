// A stand-in for the calls of classic RoBIOS that an export makes.

typedef float meter, meterPerSec, radians, radPerSec;
typedef int DeviceSemantics, PSDHandle, VWHandle, BOOL;

#define TRUE 1
#define KEY4 8
#define PSD_FRONT (-200)
#define PSD_LEFT (-205)
#define PSD_RIGHT (-210)
#define VW_DRIVE (-700)

PSDHandle PSDInit(DeviceSemantics name);
int PSDStart(PSDHandle mask, BOOL cycle);
int PSDGet(PSDHandle handle);
int PSDStop(void);
int PSDRelease(void);
VWHandle VWInit(DeviceSemantics name, int timescale);
int VWStartControl(VWHandle handle, float vv, float tv, float vw, float tw);
int VWDriveStraight(VWHandle handle, meter delta, meterPerSec speed);
int VWDriveTurn(VWHandle handle, radians delta, radPerSec speed);
int VWDriveWait(VWHandle handle);
int VWRelease(VWHandle handle);
int OSWait(int hundredths);
int KEYRead(void);
