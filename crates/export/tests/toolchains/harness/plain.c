// The functions that the C export asks of its user.

#include "replay.h"

unsigned long controller_run(void);

long robot_read(int sensor) { return logged_reading(sensor); }
#ifdef POINT_ROBOT
bool robot_drive(float tenths) { return step("drive", tenths); }
#else
void robot_drive(float mm) { step("drive", mm); }
#endif
void robot_turn(float degrees) { step("turn", degrees); }
void robot_wait(void) { step("wait", 0); }
bool robot_should_stop(void) { return frame == stop_frame; }

int main(void) {
    printf("end %lu\n", controller_run());
}
