// NATS, on the subjects u.ACCOUNT.DEVICE.
#include "load.h"

// The server speaks first, before any TLS.
static void log_in(Connection *c) {
  char text[128];
  skip_line(c);
  secure(c);
  put(c, text, sprintf(text, "CONNECT {\"verbose\":false,\"pedantic\":false}\r\n"));
  if (c->is_app) put(c, text, sprintf(text, "SUB u.%d.* 1\r\n", c->account->number));
  put(c, "PING\r\n", 6);
  skip_line(c);
}

static uint8_t *encode(uint8_t *out, const Connection *c, const Device *device) {
  out = write_number(write_text(out, "PUB u."), c->account->number);
  out = write_number(write_text(out, "."), c->index);
  out = write_number(write_text(out, " "), value_length());
  return write_text(write_value(write_text(out, "\r\n"), device->sent), "\r\n");
}

static int decode(Connection *c, const uint8_t *bytes, int available) {
  const uint8_t *end = memchr(bytes, '\n', available);
  if (!end) return 0;
  int line = end - bytes + 1;
  if (!memcmp(bytes, "PING", 4)) put(c, "PONG\r\n", 6);
  if (bytes[0] != 'M') return line;
  int length = atoi((char *)memrchr(bytes, ' ', line) + 1);
  if (available < line + length + 2) return 0;
  arrived(c, atoi((char *)memrchr(bytes, '.', line) + 1), NO_PIN, bytes + line, length);
  return line + length + 2;
}

const Protocol NATS = {"nats", log_in, encode, decode, NULL, NULL};
