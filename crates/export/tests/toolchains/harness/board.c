// A robot around a simulated ATmega328P: board SKETCH.elf (button | KEY) SENSOR,MODEL,PIN,TRIGGER...
//
// It starts the sketch with the button or a key, answers its sensors' pins from the script, and
// logs what the motor pins do. After a key it also logs the serial port. The environment may set:
//
//   PRESS_MS, TYPE_MS  The button is pressed, or a key typed, this long after the motors first start.
//   ECHO               From frame 2 on, each Echo pin is `high`, `low`, or stays high once it has `hung`.
//   SILENCE_MS         The pulse of an HC-SR04 that hears nothing; 38 without it.
//   MILLIVOLTS         The script gives each Sharp's output in place of its distance.
//   WATCH_MS           How long the board watches a robot that stands still; 1100 without it.

#include <avr_adc.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <math.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <string.h>

#include "replay.h"

enum { BUTTON = 2, LEFT_FORWARD = 7, LEFT_BACK, RIGHT_FORWARD, RIGHT_BACK, LED = 13, A0 };
enum { TCCR0A = 0x44, OCR0A = 0x47, OCR0B, GPIOR1 = 0x4a, GPIOR2, BOTH_PWM_PINS = 0xa0 };
enum { HC_SR04, GP2Y0A21, GP2D120 };

static avr_t *avr;
static struct Ranger { int sensor, model, pin, trigger, conversions; double busy_until_ms; } rangers[16];
static int ranger_count;
static bool levels[20], is_typed, is_over;
static double skipped_ms, last_event_ms, press_ms = INFINITY, type_ms = INFINITY;

static double now_ms(void) { return skipped_ms + avr->cycle / 16000.0; }

static double setting(const char *name, double otherwise) {
    return getenv(name) ? atof(getenv(name)) : otherwise;
}

static bool echo_is(const char *fault) {
    return frame >= 2 && getenv("ECHO") && strcmp(getenv("ECHO"), fault) == 0;
}

static avr_irq_t *wire(int pin) {
    char port = pin < 8 ? 'D' : pin < A0 ? 'B' : 'C';
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), pin < 8 ? pin : pin < A0 ? pin - 8 : pin - A0);
}

static avr_cycle_count_t rise(avr_t *, avr_cycle_count_t, void *pin) {
    avr_raise_irq(pin, 1);
    return 0;
}

static avr_cycle_count_t fall(avr_t *, avr_cycle_count_t, void *pin) {
    avr_raise_irq(pin, 0);
    return 0;
}

static void press_button(void) {
    avr_raise_irq(wire(BUTTON), 0);
    avr_cycle_timer_register_usec(avr, 100, rise, wire(BUTTON));
}

static void end_action(const char *verb, double amount) {
    step(verb, amount);
    last_event_ms = now_ms();
    for (struct Ranger *ranger = rangers; echo_is("high") && ranger < rangers + ranger_count; ranger++) {
        avr_raise_irq(wire(ranger->pin), 1);
    }
    if (frame == stop_frame) {
        press_button();
    }
}

// The wheels take 20 ms to start, and then go 1 mm in 5 ms, or turn the robot 1 degree in 10.
static void watch_motors(void) {
    static int left, right;
    static double began;
    int new_left = levels[LEFT_FORWARD] - levels[LEFT_BACK];
    int new_right = levels[RIGHT_FORWARD] - levels[RIGHT_BACK];
    if (new_left && new_right) {
        bool is_enabled = (avr->data[TCCR0A] & BOTH_PWM_PINS) == BOTH_PWM_PINS;
        require(is_enabled && avr->data[OCR0A] && avr->data[OCR0B], "the H-bridge is enabled");
        began = now_ms();
        if (frame == 0) {
            press_ms = began + setting("PRESS_MS", INFINITY);
            type_ms = began + setting("TYPE_MS", INFINITY);
        }
        last_event_ms = INFINITY;
    } else if (left && right) {
        double ms = right * (now_ms() - began - 20);
        end_action(left == right ? "drive" : "turn", left == right ? ms / 5 : ms / 10);
    }
    left = new_left, right = new_right;
}

// Sound takes 5.831 us to go a mm and back. With a shared trigger, no pin shows which was read.
// A sensor ignores a ping while its Echo is high.
static void ping(int trigger) {
    int answers = 0, sensor = 0;
    for (struct Ranger *ranger = rangers; ranger < rangers + ranger_count; ranger++) {
        if (ranger->model == HC_SR04 && ranger->trigger == trigger) {
            answers++, sensor = ranger->sensor;
            if (now_ms() < ranger->busy_until_ms || echo_is("low") || echo_is("high")) {
                continue;
            }
            double us = reading(sensor) <= 4000 ? 5.831 * reading(sensor) + 1 : 1000 * setting("SILENCE_MS", 38);
            ranger->busy_until_ms = echo_is("hung") ? INFINITY : now_ms() + (450 + us) / 1000;
            avr_cycle_timer_register(avr, 16 * 450, rise, wire(ranger->pin));
            if (!echo_is("hung")) {
                avr_cycle_timer_register(avr, 16 * (450 + us), fall, wire(ranger->pin));
            }
        }
    }
    if (answers == 1) {
        logged_reading(sensor);
    }
}

static void on_pin(avr_irq_t *, uint32_t value, void *number) {
    int pin = (int)(intptr_t)number;
    bool was_high = levels[pin];
    levels[pin] = value & 1;
    if (levels[pin] == was_high) {
        return;
    }
    if (pin >= LEFT_FORWARD && pin <= RIGHT_BACK) {
        watch_motors();
    } else if (was_high && pin == LED) {
        end_action("wait", 0);
    } else if (was_high) {
        ping(pin);
    }
}

// A Sharp follows the power law through two points of its data sheet. A reading is 3 conversions.
static void on_conversion(avr_irq_t *, uint32_t value, void *) {
    union { avr_adc_mux_t mux; uint32_t bits; } input = {.bits = value};
    for (struct Ranger *ranger = rangers; ranger < rangers + ranger_count; ranger++) {
        if (ranger->model != HC_SR04 && ranger->pin == A0 + (int)input.mux.src) {
            bool is_first = ranger->conversions++ % 3 == 0;
            double mm = is_first ? logged_reading(ranger->sensor) : reading(ranger->sensor);
            double count = ranger->model == GP2Y0A21
                               ? 460 * pow(82 / 460.0, log(mm / 100) / log(8))
                               : 556 * pow(84 / 556.0, log((mm + 30) / 70) / log(330 / 70.0));
            bool is_spike = ranger->conversions % 4 == 0;
            uint32_t millivolts = is_spike ? 4000 : getenv("MILLIVOLTS") ? mm : ceil(round(count) * 5000 / 1023);
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, input.mux.src), millivolts);
        }
    }
}

static void on_serial(avr_irq_t *, uint32_t byte, void *) {
    static char line[200];
    static size_t length;
    unsigned long actions;
    require(length + 1 < sizeof line, "a line is short");
    line[length++] = byte;
    if (byte == '\n') {
        line[length] = 0, length = 0;
        if (sscanf(line, "Stopped. Actions made: %lu", &actions) == 1) {
            printf("end %lu\n", actions);
            is_over = true;
        } else if (is_typed) {
            printf("serial %s", line);
        }
    }
}

// The skipped time passes for echoes too.
static void on_quick_delay(avr_t *, avr_io_addr_t, uint8_t low, void *) {
    int ms = 256 * avr->data[GPIOR1] + low;
    skipped_ms += ms;
    for (struct Ranger *ranger = rangers; ranger < rangers + ranger_count; ranger++) {
        if (ranger->model == HC_SR04 && now_ms() >= ranger->busy_until_ms && !echo_is("high")) {
            avr_cycle_timer_cancel(avr, fall, wire(ranger->pin));
            avr_raise_irq(wire(ranger->pin), 0);
        }
    }
}

static void log_errors(avr_t *, int level, const char *format, va_list arguments) {
    if (level == LOG_ERROR) {
        vfprintf(stderr, format, arguments);
    }
}

static void run_a_little(void) {
    require(avr_run(avr) == cpu_Running, "the chip runs");
    if (now_ms() >= press_ms) {
        press_ms = INFINITY;
        press_button();
    }
    if (now_ms() >= type_ms) {
        type_ms = INFINITY;
        avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), 'x');
    }
}

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_global_logger_set(log_errors);
    require(count > 2 && elf_read_firmware(arguments[1], &firmware) == 0, "there is a sketch");
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = avr->aref = 5000;
    is_typed = strcmp(arguments[2], "button") != 0;
    for (struct Ranger *r = rangers; ranger_count < count - 3; r++) {
        const char *wires = arguments[3 + ranger_count++];
        int found = sscanf(wires, "%d,%d,%d,%d", &r->sensor, &r->model, &r->pin, &r->trigger);
        require(found == 4, "a sensor is four numbers");
    }

    uint32_t no_echo_or_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_t *serial = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(serial + UART_IRQ_OUTPUT, on_serial, NULL);
    avr_irq_t *converter = avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER);
    avr_irq_register_notify(converter, on_conversion, NULL);
    avr_register_io_write(avr, GPIOR2, on_quick_delay, NULL);
    for (intptr_t pin = BUTTON + 1; pin < 20; pin++) {
        avr_irq_register_notify(wire(pin), on_pin, (void *)pin);
    }

    while (now_ms() < 1080) {
        run_a_little();
    }
    require(frame == 0, "it stands still until it is started");
    last_event_ms = now_ms();
    if (is_typed) {
        avr_raise_irq(serial + UART_IRQ_INPUT, arguments[2][0]);
        if (skipped_ms == 0) { // a skipped delay leaves a byte no time to arrive
            avr_raise_irq(serial + UART_IRQ_INPUT, '\n'); // as the serial monitor sends it
        }
    } else {
        press_button();
    }
    while (!is_over && now_ms() < last_event_ms + (is_typed ? setting("WATCH_MS", 1100) : 2100)) {
        run_a_little();
    }
    require(is_over || is_typed, "the run ends with a message");
}
