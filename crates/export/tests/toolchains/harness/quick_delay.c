// Linked in place of `delay`: tells the board how long it would have taken, and returns.

#include <avr/io.h>

void __wrap_delay(unsigned long ms) {
    GPIOR1 = ms >> 8;
    GPIOR2 = ms;
}
