// A stand-in for the calls of classic RoBIOS that an export makes.

typedef float meter, meterPerSec, radians, radPerSec;
typedef int DeviceSemantics, PSDHandle, VWHandle, BOOL;

#define TRUE 1
#define KEY1 1
#define KEY2 2
#define KEY4 8
#define PSD_FRONT (-200)
#define PSD_LEFT (-205)
#define PSD_RIGHT (-210)
#ifdef SHORT_NAME
#define VW (-700)
#else
#define VW_DRIVE (-700)
#endif

PSDHandle PSDInit(DeviceSemantics name);
int PSDStart(PSDHandle mask, BOOL cycle);
int PSDGet(PSDHandle handle);
int PSDStop(void);
int PSDRelease(void);
VWHandle VWInit(DeviceSemantics name, int timescale);
int VWStartControl(VWHandle handle, float vv, float tv, float vw, float tw);
int VWDriveStraight(VWHandle handle, meter delta, meterPerSec speed);
int VWDriveTurn(VWHandle handle, radians delta, radPerSec speed);
int VWDriveDone(VWHandle handle);
int VWSetSpeed(VWHandle handle, meterPerSec speed, radPerSec turn_speed);
int VWRelease(VWHandle handle);
int OSWait(int hundredths);
int KEYRead(void);
int KEYGet(void);
int LCDMenu(char *one, char *two, char *three, char *four);
