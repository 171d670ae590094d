// A stand-in for the calls of RoBIOS-7 that an export makes.

#define KEY1 1
#define KEY2 2
#define KEY4 8

// Real headers number the sensors in either of these ways, or not at all.
#if defined FRONT_FIRST
#define PSD_FRONT 1
#define PSD_LEFT 2
#define PSD_RIGHT 3
#elif defined LEFT_FIRST
#define PSD_LEFT 1
#define PSD_FRONT 2
#define PSD_RIGHT 3
#endif

int PSDGet(int psd);
int VWStraight(int dist, int lin_speed);
int VWTurn(int angle, int ang_speed);
#ifdef EARLY_CALLS
int VWDriveDone(void);
#else
int VWDone(void);
#endif
int VWSetSpeed(int lin_speed, int ang_speed);
int OSWait(int ms);
int KEYRead(void);
int KEYGet(void);
int LCDMenu(char *one, char *two, char *three, char *four);
