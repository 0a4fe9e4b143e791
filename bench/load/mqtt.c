// MQTT 3.1.1 with QoS 0 and no keep-alive: to a broker on u/ACCOUNT/DEVICE, or to Pinrelay on ds/PIN.
#include "load.h"

enum { CONNECT = 0x10, PUBLISH = 0x30, SUBSCRIBE = 0x82 };

static uint8_t *write_string(uint8_t *out, const void *text, int length) {
  return write_bytes(write_bytes(out, (uint8_t[]){length >> 8, length}, 2), text, length);
}

static uint8_t *write_header(uint8_t *out, int type, int length) {
  *out++ = type;
  if (length > 127) *out++ = 0x80 | length;
  *out++ = length > 127 ? length >> 7 : length;
  return out;
}

static void ask(Connection *c, int type, const uint8_t *body, const uint8_t *end, int answer_size) {
  uint8_t packet[MAX_MESSAGE];
  put(c, packet, write_bytes(write_header(packet, type, end - body), body, end - body) - packet);
  get(c, packet, answer_size);
  if (packet[answer_size - 1]) die("account %d was refused with code %d", c->account->number, packet[answer_size - 1]);
}

static void log_in_to_broker(Connection *c) {
  uint8_t body[128];
  char filter[32];
  secure(c);
  ask(c, CONNECT, body, write_bytes(body, "\0\4MQTT\4\2\0\0\0\0", 12), 4);
  if (!c->is_app) return;
  uint8_t *end = write_string(write_bytes(body, "\0\1", 2), filter, sprintf(filter, "u/%d/+", c->account->number));
  ask(c, SUBSCRIBE, body, write_bytes(end, "\0", 1), 5);
}

static void log_in_with_token(Connection *c) {
  uint8_t body[256];
  const char *token = c->account->devices[c->index].token;
  secure(c);
  uint8_t *end = write_string(write_bytes(body, "\0\4MQTT\4\xc2\0\0\0\0", 12), "device", 6);
  ask(c, CONNECT, body, write_string(end, token, strnlen(token, 128)), 4);
}

static uint8_t *publish(uint8_t *out, const uint8_t *topic, const uint8_t *end, const Device *device) {
  out = write_header(out, PUBLISH, 2 + (end - topic) + value_length());
  return write_value(write_string(out, topic, end - topic), device->sent);
}

static uint8_t *encode_for_broker(uint8_t *out, const Connection *c, const Device *device) {
  uint8_t topic[32], *end = write_number(write_text(topic, "u/"), c->account->number);
  return publish(out, topic, write_number(write_text(end, "/"), c->index), device);
}

static uint8_t *encode_for_pin(uint8_t *out, const Connection *c, const Device *device) {
  (void)c;
  uint8_t topic[16];
  return publish(out, topic, write_number(write_text(topic, "ds/V"), pin_of(device->sent)), device);
}

static int decode(Connection *c, const uint8_t *bytes, int available) {
  if (available < 2 || (bytes[1] > 127 && available < 3)) return 0;
  int header = bytes[1] > 127 ? 3 : 2, size = header + (header == 2 ? bytes[1] : (bytes[1] & 127) | bytes[2] << 7);
  if (available < size) return 0;
  if (bytes[0] != PUBLISH) return size;
  if (!c->is_app) die("a device was told: %.*s", size - header - 2, bytes + header + 2);
  const uint8_t *topic = bytes + header + 2, *value = topic + topic[-1];
  int device = 0;
  for (const uint8_t *digit = (uint8_t *)memrchr(topic, '/', value - topic) + 1; digit < value; digit++)
    device = device * 10 + *digit - '0';
  arrived(c, device, NO_PIN, value, bytes + size - value);
  return size;
}

const Protocol MQTT = {"mqtt", log_in_to_broker, encode_for_broker, decode, NULL, NULL};
const Protocol BLYNK_MQTT = {"blynk-mqtt", log_in_with_token, encode_for_pin, decode, NULL, NULL};
