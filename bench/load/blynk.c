// Blynk's frames: on a socket, in a device's WebSocket, and through floor.c, which passes them on unread.
#include "load.h"

enum { RESPONSE = 0, APP_LOGIN = 2, PING = 6, WRITE = 20, APP_SYNC = 25, DEVICE_LOGIN = 29, OK = 200 };
enum { LOGIN_ID = 1, KEEP_ALIVE_ID = 2, FLUSH_ID = 3, DEVICES_PER_DASHBOARD = 50 };

// An app's header has four bytes of length, a device's two.
static int header_size(const Connection *c) { return c->is_app || c->protocol == &FLOOR ? 7 : 5; }

static int two_bytes(const uint8_t *at) { return at[0] << 8 | at[1]; }

// Puts the header before a body that is in place already.
static uint8_t *close_frame(uint8_t *frame, uint8_t *end, const Connection *c, int command, int id) {
  int header = header_size(c), length = end - frame - header;
  memcpy(frame, (uint8_t[]){command, id >> 8, id, 0, 0}, 5);
  memcpy(frame + header - 2, (uint8_t[]){length >> 8, length}, 2);
  return end;
}

static uint8_t *write_message(uint8_t *out, const uint8_t *payload, int length) {
  static const uint8_t mask[] = {0x37, 0xfa, 0x21, 0x3d};
  if (length < 126) out = write_bytes(out, (uint8_t[]){0x82, 0x80 | length}, 2);
  else out = write_bytes(out, (uint8_t[]){0x82, 0x80 | 126, length >> 8, length}, 4);
  out = write_bytes(out, mask, 4);
  for (int i = 0; i < length; i++) *out++ = payload[i] ^ mask[i % 4];
  return out;
}

static void send_frame(Connection *c, int command, int id, const char *body) {
  uint8_t frame[MAX_MESSAGE], message[MAX_MESSAGE];
  int size = close_frame(frame, write_text(frame + header_size(c), body), c, command, id) - frame;
  if (c->protocol == &WEBSOCKET) put(c, message, write_message(message, frame, size) - message);
  else put(c, frame, size);
}

static void call(Connection *c, int command, int id, const char *body) {
  send_frame(c, command, id, body);
  for (uint8_t bytes[65536];;) {
    if (c->protocol == &WEBSOCKET) get(c, bytes, 2);
    get(c, bytes, header_size(c));
    int length = two_bytes(bytes + header_size(c) - 2);
    if (bytes[0] != RESPONSE) get(c, bytes, length);
    else if (length != OK) die("account %d got status %d after command %d", c->account->number, length, command);
    else if (two_bytes(bytes + 1) == id) return;
  }
}

static void log_in_device(Connection *c) { call(c, DEVICE_LOGIN, LOGIN_ID, c->account->devices[c->index].token); }

static void log_in(Connection *c) {
  char body[512];
  secure(c);
  if (!c->is_app) return log_in_device(c);
  snprintf(body, sizeof body, "%s|%s|Android|2.27.0|Blynk", c->account->email, c->account->secret);
  call(c, APP_LOGIN, LOGIN_ID, body);
}

static void log_in_over_websocket(Connection *c) {
  static const char upgrade[] = "GET /websockets HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                                "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n";
  secure(c);
  put(c, upgrade, sizeof upgrade - 1);
  for (char last[4] = ""; memcmp(last, "\r\n\r\n", 4);) get(c, (char *)memmove(last, last + 1, 3) + 3, 1);
  log_in_device(c);
}

static void log_in_to_floor(Connection *c) {
  secure(c);
  put(c, (int[]){c->account->number, c->is_app}, 2 * sizeof(int));
  get(c, &(char){0}, 1);
}

static uint8_t *encode(uint8_t *frame, const Connection *c, const Device *device) {
  uint8_t *out = frame + header_size(c);
  if (header_size(c) == 7) {
    out = write_text(write_number(out, 1 + device->connection.index / DEVICES_PER_DASHBOARD), "-");
    out = write_text(write_number(out, device->connection.index % DEVICES_PER_DASHBOARD), "|");
  }
  out = write_text(write_number(write_text(out, "vw|"), pin_of(device->sent)), "|");
  return close_frame(frame, write_value(out, device->sent), c, WRITE, device->sent % 65535 + 1);
}

static uint8_t *encode_message(uint8_t *out, const Connection *c, const Device *device) {
  uint8_t frame[MAX_MESSAGE];
  return write_message(out, frame, encode(frame, c, device) - frame);
}

// The body reads "dashboard-device|vw|pin|value", of which a device gets only the last three fields.
static void decode_write(Connection *c, const uint8_t *body, const uint8_t *end) {
  char *at = (char *)body;
  int device = c->index;
  if (c->is_app) {
    device = (strtol(at, &at, 10) - 1) * DEVICES_PER_DASHBOARD;
    device += strtol(at + 1, &at, 10);
    at++;
  }
  if (memcmp(at, "vw", 3)) die("account %d got a write that is not to a virtual pin", c->account->number);
  int pin = strtol(at + 3, &at, 10);
  arrived(c, device, pin, (uint8_t *)at + 1, end - (uint8_t *)at - 1);
}

static int decode(Connection *c, const uint8_t *bytes, int available) {
  int header = header_size(c);
  if (available < header) return 0;
  int length = two_bytes(bytes + header - 2);
  if (bytes[0] == RESPONSE) {
    if (length != OK) die("account %d got status %d", c->account->number, length);
    return header;
  }
  if (available < header + length) return 0;
  if (bytes[0] == WRITE || bytes[0] == APP_SYNC) decode_write(c, bytes + header, bytes + header + length);
  return header + length;
}

static int decode_message(Connection *c, const uint8_t *bytes, int available) {
  if (available < 4) return 0;
  int header = bytes[1] < 126 ? 2 : 4, length = header == 2 ? bytes[1] : two_bytes(bytes + 2);
  return available < header + length ? 0 : header + decode(c, bytes + header, length);
}

static void flush(Connection *c) { call(c, PING, FLUSH_ID, ""); }

static void ping(Connection *c) { send_frame(c, PING, KEEP_ALIVE_ID, ""); }

const Protocol BLYNK = {"blynk", log_in, encode, decode, flush, ping};
const Protocol WEBSOCKET = {"websocket", log_in_over_websocket, encode_message, decode_message, flush, ping};
const Protocol FLOOR = {"floor", log_in_to_floor, encode, decode, NULL, NULL};
