// The functions that the C export of a smooth program asks of its user.

#include "replay.h"

bool controller_tick(void);

long robot_read(int sensor) { return logged_reading(sensor); }
void robot_set_wheels(float left, float right) { printf("wheels %.9g %.9g\n", left, right); }

int main(void) {
    while (controller_tick()) {
        require(++frame <= frame_count, "no tick follows the last");
    }
    printf("end %d\n", frame);
}
