// What is sent follows from a sequence number alone, so a receiver knows what must come next. Writers return their end.
#include "load.h"

uint8_t *write_bytes(uint8_t *out, const void *bytes, int length) { return mempcpy(out, bytes, length); }

// A '|' stands for the zero byte between fields.
uint8_t *write_text(uint8_t *out, const char *text) {
  for (; *text; text++) *out++ = *text == '|' ? 0 : *text;
  return out;
}

uint8_t *write_number(uint8_t *out, unsigned number) {
  if (number > 9) out = write_number(out, number / 10);
  *out++ = '0' + number % 10;
  return out;
}

int pin_of(uint32_t sequence) { return 1 + sequence % options.pins; }

int value_length(void) { return options.fields * (options.field_bytes + 1) - 1; }

// Each field is a reading such as 23.57, with as many more decimals as its size asks for.
uint8_t *write_value(uint8_t *out, uint32_t sequence) {
  for (int field = 0; field < options.fields; field++) {
    int hundredths = 1000 + (sequence + field) * 7 % 9000;
    if (field) *out++ = 0;
    out = write_number(out, hundredths / 100);
    *out++ = '.';
    *out++ = '0' + hundredths / 10 % 10;
    memset(out, '0' + hundredths % 10, options.field_bytes - 4);
    out += options.field_bytes - 4;
  }
  return out;
}
