// A stand-in for the calls of Pololu's VL53L0X library that a sketch makes. It has the library's
// signatures, and speaks to the board's sensors over the real Wire, but sets up nothing in them.

#include <Arduino.h>
#include <Wire.h>

class VL53L0X {
  public:
    enum regAddr { RESULT_INTERRUPT_STATUS = 0x13 };
    uint8_t last_status = 0;

    bool init(bool = true) { return readReg(MODEL) == 0xee; }
    void setTimeout(uint16_t) {}
    bool timeoutOccurred() { return false; }
    void startContinuous(uint32_t = 0) { put(START, 2); }

    void setAddress(uint8_t next) {
        put(ADDRESS, next);
        at = next;
    }

    uint8_t readReg(uint8_t first) { return get(first, 1); }

    // A sketch asks only once there is a result.
    uint16_t readRangeContinuousMillimeters() {
        const uint16_t mm = get(RANGE, 2);
        put(CLEAR, 1);
        return mm;
    }

  private:
    enum { START = 0x00, CLEAR = 0x0b, RANGE = 0x1e, ADDRESS = 0x8a, MODEL = 0xc0 };
    uint8_t at = 0x29;

    void send(const uint8_t *bytes, size_t count) {
        Wire.beginTransmission(at);
        Wire.write(bytes, count);
        last_status = Wire.endTransmission();
    }

    void put(uint8_t where, uint8_t value) {
        const uint8_t bytes[] = {where, value};
        send(bytes, 2);
    }

    uint16_t get(uint8_t first, uint8_t count) {
        send(&first, 1);
        Wire.requestFrom(at, count);
        uint16_t value = 0;
        while (count--) {
            value = value << 8 | (uint8_t)Wire.read();
        }
        return value;
    }
};
