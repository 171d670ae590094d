// A stand-in for the calls of RoBIOS-7 that an export makes.

#define KEY4 8

// An early header numbers the sensors like this. The simulator's header of 2018 names none.
#ifdef EARLY_NUMBERS
#define PSD_LEFT 1
#define PSD_FRONT 2
#define PSD_RIGHT 3
#endif

int PSDGet(int psd);
int VWStraight(int dist, int lin_speed);
int VWTurn(int angle, int ang_speed);
int VWWait(void);
int VWSetSpeed(int lin_speed, int ang_speed);
int OSWait(int ms);
int KEYRead(void);
