// An ATmega328P in simavr, with a button, an H-bridge and sensors on its pins. It is wired from the
// table in the sketch's source, as a user would wire it. The environment may set:
//
//   SILENCE_MS  The pulse of an HC-SR04 that hears nothing; 38 without it.
//   MILLIVOLTS  A Sharp's `distance` is its output.

#include <avr_adc.h>
#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_twi.h>
#include <avr_uart.h>
#include <math.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- What the file that includes this must give ----

static void require(bool holds, const char *rule);
// In mm, as it was so long ago. `is_read` says that the sketch asked for it now.
static long distance(int sensor, double age_ms, bool is_read);
// Whether the sensors have this fault now. An HC-SR04's Echo is `high`, `low`, or stays high once it
// has `hung`. A VL53L0X is `unplugged` or `frozen`, and a Sharp is `shorted` to 5 V.
static bool has_fault(const char *fault);
static void on_motors(void);
static void on_led_off(void);
static void on_line(const char *line);

// ---- The chip ----

enum { BUTTON = 2, LEFT_PWM = 5, RIGHT_PWM, LEFT_FORWARD, LEFT_BACK, RIGHT_FORWARD, RIGHT_BACK, LED = 13, A0 };
enum { TCCR0A = 0x44, OCR0A = 0x47, OCR0B, TIMER0_OVERFLOW = 16, CYCLES_PER_OVERFLOW = 16384 };
enum { HC_SR04, GP2Y0A21, GP2D120, VL53L0X, SWITCH, MODELS };
static const char *const MODEL_NAMES[] = {"// HC-SR04", "// GP2Y0A21", "// GP2D120", "// VL53L0X", "// bump"};

static avr_t *avr;
static bool levels[20];
static avr_cycle_count_t overflowed;

static struct Device {
    int sensor, model, pin, trigger, conversions;
    double busy_until_ms;
    long mm;
    // Of a VL53L0X.
    bool is_awake;
    uint8_t address, registers[256], page, cursor;
    double started_ms, cleared_ms;
} devices[16];
static int device_count;

#define EACH(device, kind)                                                         \
    for (struct Device *device = devices; device < devices + device_count; device++) \
        if (device->model == (kind))

static double now_ms(void) { return avr->cycle / 16000.0; }

static double setting(const char *name, double otherwise) {
    return getenv(name) ? atof(getenv(name)) : otherwise;
}

static char port_of(int pin) { return pin < 8 ? 'D' : pin < A0 ? 'B' : 'C'; }
static int bit_of(int pin) { return pin < 8 ? pin : pin < A0 ? pin - 8 : pin - A0; }

static avr_irq_t *wire(int pin) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port_of(pin)), bit_of(pin));
}

// Holds a pin against the chip's pull-up, which simavr would put back at each write to the port.
static void hold(int pin, bool level) {
    static uint8_t masks[3], values[3];
    int port = port_of(pin) - 'B', bit = 1 << bit_of(pin);
    masks[port] |= bit, values[port] = (values[port] & ~bit) | (level ? bit : 0);
    avr_ioport_external_t held = {.name = port_of(pin), .mask = masks[port], .value = values[port]};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL(port_of(pin)), &held);
    avr_raise_irq(wire(pin), level);
}

static avr_cycle_count_t rise(avr_t *, avr_cycle_count_t, void *pin) {
    hold((int)(intptr_t)pin, true);
    return 0;
}

static avr_cycle_count_t fall(avr_t *, avr_cycle_count_t, void *pin) {
    hold((int)(intptr_t)pin, false);
    return 0;
}

static void press_button(void) {
    hold(BUTTON, false);
    avr_cycle_timer_register_usec(avr, 100, rise, (void *)BUTTON);
}

// Of the left (0) or the right (1) motor, from -255 to 255.
static int power(int side) {
    bool is_pulsed = avr->data[TCCR0A] & (side ? 0x80 : 0x20);
    int duty = is_pulsed ? avr->data[side ? OCR0A : OCR0B] : 255 * (avr->data[0x2b] >> (LEFT_PWM + side) & 1);
    return duty * (levels[LEFT_FORWARD + 2 * side] - levels[LEFT_BACK + 2 * side]);
}

// ---- The sensors ----

// For those whose pins change unasked.
static void refresh_pins(void) {
    EACH(device, SWITCH) {
        hold(device->pin, distance(device->sensor, 0, false) != 0);
    }
    EACH(device, HC_SR04) {
        if (has_fault("high")) {
            hold(device->pin, true);
        }
    }
}

static bool is_calm(avr_cycle_count_t delay) {
    avr_cycle_count_t phase = (avr->cycle + delay - overflowed) % CYCLES_PER_OVERFLOW;
    return phase > 4000 && phase < CYCLES_PER_OVERFLOW - 400;
}

// Sound takes 5.831 us to go a mm and back. A sensor ignores a ping while its Echo is high.
// So that a test can ask for the exact mm, a pulse is a whole number of the 4 us that `micros`
// counts in, and starts up to a ms late to keep its edges clear of the timer's interrupt.
static void ping(int trigger) {
    int sharing = 0;
    EACH(device, HC_SR04) {
        sharing += device->trigger == trigger;
    }
    EACH(device, HC_SR04) {
        if (device->trigger != trigger || now_ms() < device->busy_until_ms || has_fault("low") || has_fault("high")) {
            continue;
        }
        long mm = distance(device->sensor, 0, sharing == 1);
        double us = mm <= 4000 ? 5.831 * fmax(mm, 20) : 1000 * setting("SILENCE_MS", 38);
        avr_cycle_count_t start = 16 * 450, length = 64 * lround(us / 4);
        while (!is_calm(start) || !is_calm(start + length)) {
            start += 500;
        }
        device->busy_until_ms = has_fault("hung") ? INFINITY : now_ms() + (start + length) / 16000.0;
        avr_cycle_timer_register(avr, start, rise, (void *)(intptr_t)device->pin);
        if (!has_fault("hung")) {
            avr_cycle_timer_register(avr, start + length, fall, (void *)(intptr_t)device->pin);
        }
    }
}

// A Sharp follows the power law through two points of its data sheet. A reading is 3 conversions.
static void on_conversion(avr_irq_t *, uint32_t value, void *) {
    union { avr_adc_mux_t mux; uint32_t bits; } input = {.bits = value};
    for (struct Device *device = devices; device < devices + device_count; device++) {
        if ((device->model == GP2Y0A21 || device->model == GP2D120) && device->pin == A0 + (int)input.mux.src) {
            if (device->conversions++ % 3 == 0) {
                device->mm = distance(device->sensor, 20, true);
            }
            double mm = device->mm;
            double count = device->model == GP2Y0A21
                               ? 460 * pow(82 / 460.0, log(mm / 100) / log(8))
                               : 556 * pow(84 / 556.0, log((mm + 30) / 70) / log(330 / 70.0));
            uint32_t millivolts = getenv("MILLIVOLTS") ? mm : ceil(round(fmin(count, 660)) * 5000 / 1023);
            bool is_spike = device->conversions % 4 == 0;
            millivolts = has_fault("shorted") ? 5000 : is_spike ? 4000 : millivolts;
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, input.mux.src), millivolts);
        }
    }
}

enum { TOF_START = 0x00, TOF_CLEAR = 0x0b, TOF_STATUS = 0x13, TOF_RANGE = 0x1e, TOF_STROBE = 0x83 };
enum { TOF_ADDRESS = 0x8a, TOF_MODEL = 0xc0, TOF_PAGE = 0xff, TOF_MS = 33 };

// A VL53L0X sleeps while XSHUT is held low, and wakes up having forgotten everything.
static void on_direction(avr_irq_t *, uint32_t outputs, void *port) {
    EACH(device, VL53L0X) {
        if (port_of(device->pin) != (intptr_t)port) {
            continue;
        }
        bool is_held = outputs >> bit_of(device->pin) & 1;
        if (!is_held && !device->is_awake) {
            memset(device->registers, 0, sizeof device->registers);
            device->registers[TOF_MODEL] = 0xee;
            device->address = 0x29, device->page = 0, device->started_ms = INFINITY;
        }
        device->is_awake = !is_held;
    }
}

// When the latest measurement ended. Before the first, that is when it was started.
static double measured_ms(struct Device *tof) {
    return tof->started_ms + TOF_MS * floor((now_ms() - tof->started_ms) / TOF_MS);
}

static uint8_t tof_read(struct Device *tof, uint8_t place) {
    switch (place) {
    case TOF_STATUS:
        return measured_ms(tof) > fmax(tof->cleared_ms, tof->started_ms) && !has_fault("frozen") ? 4 : 0;
    case TOF_RANGE:
        tof->mm = distance(tof->sensor, now_ms() - measured_ms(tof) + TOF_MS / 2.0, false);
        tof->mm = tof->mm > 2000 ? 8190 : tof->mm;
        return tof->mm >> 8;
    case TOF_RANGE + 1:
        return tof->mm;
    case TOF_STROBE:
        return 1;
    default:
        return tof->registers[place];
    }
}

static void tof_write(struct Device *tof, uint8_t place, uint8_t value) {
    if (place == TOF_PAGE) {
        tof->page = value;
    } else if (tof->page == 0) {
        tof->registers[place] = value;
        tof->address = place == TOF_ADDRESS ? value : tof->address;
        tof->cleared_ms = place == TOF_CLEAR ? now_ms() : tof->cleared_ms;
        tof->started_ms = place != TOF_START ? tof->started_ms : value ? now_ms() : INFINITY;
    }
}

static void on_bus(avr_irq_t *, uint32_t value, void *) {
    static struct Device *chosen;
    static bool has_cursor;
    avr_twi_msg_t message = ((avr_twi_msg_irq_t){.u.v = value}).u.twi;
    avr_irq_t *answer = avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_INPUT);
    if (message.msg & (TWI_COND_START | TWI_COND_STOP)) {
        chosen = NULL, has_cursor = false;
    }
    EACH(device, VL53L0X) {
        bool is_called = message.msg & TWI_COND_START && device->address == message.addr >> 1;
        if (is_called && device->is_awake && !has_fault("unplugged")) {
            require(!chosen, "no two sensors answer at one address");
            chosen = device;
        }
    }
    if (chosen && message.msg & (TWI_COND_START | TWI_COND_WRITE)) {
        avr_raise_irq(answer, avr_twi_irq_msg(TWI_COND_ACK, message.addr, 1));
    }
    if (chosen && message.msg & TWI_COND_WRITE) {
        if (has_cursor) {
            tof_write(chosen, chosen->cursor++, message.data);
        } else {
            chosen->cursor = message.data, has_cursor = true;
        }
    }
    if (chosen && message.msg & TWI_COND_READ) {
        avr_raise_irq(answer, avr_twi_irq_msg(TWI_COND_READ, message.addr, tof_read(chosen, chosen->cursor++)));
    }
}

// ---- Wiring it up ----

static void on_pin(avr_irq_t *, uint32_t value, void *number) {
    int pin = (int)(intptr_t)number;
    bool was_high = levels[pin];
    levels[pin] = value & 1;
    if (levels[pin] == was_high) {
        return;
    }
    EACH(device, VL53L0X) {
        require(device->pin != pin || !levels[pin], "XSHUT is never given 5 V");
    }
    if (pin >= LEFT_FORWARD && pin <= RIGHT_BACK) {
        on_motors();
    } else if (was_high && pin == LED) {
        on_led_off();
    } else if (was_high) {
        ping(pin);
    }
}

static void on_serial(avr_irq_t *, uint32_t byte, void *) {
    static char line[200];
    static size_t length;
    require(length + 1 < sizeof line, "a line is short");
    line[length++] = byte;
    if (byte == '\n') {
        line[length] = 0, length = 0;
        on_line(line);
    }
}

static inline void type(char key) {
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), key);
}

static void on_overflow(avr_irq_t *, uint32_t is_pending, void *) {
    overflowed = is_pending ? avr->cycle : overflowed;
}

static void log_errors(avr_t *, int level, const char *format, va_list arguments) {
    if (level == LOG_ERROR) {
        vfprintf(stderr, format, arguments);
    }
}

// The chip's sleep takes none of the host's time.
static void skip(avr_t *, avr_cycle_count_t) {}

static int pin_named(const char *name) { return *name == 'A' ? A0 + atoi(name + 1) : atoi(name); }

static void read_wiring(const char *path) {
    static char names[64][64], line[4096];
    char name[64], pin[4], trigger[4];
    int number;
    FILE *source = fopen(path, "r");
    require(source, "there is a sketch's source");
    while (fgets(line, sizeof line, source)) {
        if (sscanf(line, " SENSOR_%63s = %d", name, &number) == 2) {
            strcpy(names[number], name);
        } else if (sscanf(line, " {SENSOR_%63[^,], %*s %*s %3[^,], %3[^,]", name, pin, trigger) == 3) {
            struct Device *device = &devices[device_count++];
            *device = (struct Device){.pin = pin_named(pin), .trigger = pin_named(trigger)};
            while (strcmp(names[device->sensor], name) != 0) {
                require(++device->sensor < 64, "a row names a sensor");
            }
            while (!strstr(line, MODEL_NAMES[device->model])) {
                require(++device->model < MODELS, "a row names a model");
            }
        }
    }
    fclose(source);
}

static void switch_on(const char *source, const char *elf) {
    static elf_firmware_t firmware;
    avr_global_logger_set(log_errors);
    read_wiring(source);
    require(elf_read_firmware(elf, &firmware) == 0, "the sketch is built");
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = avr->aref = 5000;
    avr->sleep = skip;
    // Or simavr looks at pins 2 and 3 in every cycle for which they are low.
    avr_extint_set_strict_lvl_trig(avr, 0, 0);
    avr_extint_set_strict_lvl_trig(avr, 1, 0);

    uint32_t no_echo_or_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_serial, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_conversion, NULL);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_bus, NULL);
    avr_irq_register_notify(avr_get_interrupt_irq(avr, TIMER0_OVERFLOW), on_overflow, NULL);
    for (intptr_t port = 'B'; port <= 'D'; port++) {
        avr_irq_t *direction = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(port), IOPORT_IRQ_DIRECTION_ALL);
        avr_irq_register_notify(direction, on_direction, (void *)port);
        on_direction(NULL, 0, (void *)port);
    }
    for (intptr_t pin = BUTTON + 1; pin < 20; pin++) {
        avr_irq_register_notify(wire(pin), on_pin, (void *)pin);
    }
    hold(BUTTON, true);
}

static void run_for(double ms) {
    for (avr_cycle_count_t end = avr->cycle + 16000 * ms; avr->cycle < end;) {
        int state = avr_run(avr);
        require(state == cpu_Running || state == cpu_Sleeping, "the chip runs");
    }
}
