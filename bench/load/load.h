// A load generator for relays. It talks to 127.0.0.1 only, and checks every delivered value against what was sent, in order.
#pragma once
#define _GNU_SOURCE
#include <openssl/ssl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_APPS = 8, MAX_WINDOW = 64, MAX_VALUE = 1024, MAX_MESSAGE = MAX_VALUE + 128, INPUT_BYTES = 8192 };

typedef struct Account Account;
typedef struct Protocol Protocol;

typedef struct {
  const Protocol *protocol;
  Account *account;
  bool is_app;
  int index;  // among the account's devices, or among its apps
  int fd;     // 0 while it is closed
  SSL *tls;
  int filled;
  uint8_t input[INPUT_BYTES];
} Connection;

// The values of one device, which travel from it or to it.
typedef struct {
  Connection connection;
  char *token;
  uint32_t sent, received[MAX_APPS];
  int64_t under_way;  // deliveries, of which a value has one for each receiver
  int64_t sent_at[MAX_WINDOW];
} Device;

struct Account {
  int number;
  char *email, *secret;
  Connection *apps;
  Device *devices;
};

struct Protocol {
  const char *name;
  // Blocks until the server has let the client in.
  void (*log_in)(Connection *);
  // Writes the device's next value as this connection sends it, and returns the end.
  uint8_t *(*encode)(uint8_t *out, const Connection *, const Device *);
  // Consumes one message and returns its size, or 0 while it is incomplete.
  int (*decode)(Connection *, const uint8_t *bytes, int available);
  // Blocks until the server has handled all that was sent. Optional, like the next.
  void (*flush)(Connection *);
  void (*keep_alive)(Connection *);
};

typedef struct {
  int device_port, app_port, device_tls, to_devices, apps, pins, fields, field_bytes;
  const Protocol *device_protocol, *app_protocol;
} Options;

// main.c
extern Options options;
extern Account *accounts;
extern int account_count, devices_each;
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
int64_t now(void);
// Counts across the accounts first, so that any first few devices are spread over all of them.
Device *nth_device(int n);

// sockets.c
void prepare_sockets(void);
void dial(Connection *);
void secure(Connection *);
void put(Connection *, const void *bytes, int length);
void get(Connection *, void *bytes, int length);
void skip_line(Connection *);
void watch(Connection *);
void unwatch(Connection *);
void hang_up(Connection *, bool abruptly);
void poll_once(int timeout_ms);

// values.c
uint8_t *write_text(uint8_t *out, const char *text);
uint8_t *write_number(uint8_t *out, unsigned number);
uint8_t *write_bytes(uint8_t *out, const void *bytes, int length);
int pin_of(uint32_t sequence);
int value_length(void);
uint8_t *write_value(uint8_t *out, uint32_t sequence);

// blynk.c, mqtt.c, nats.c
extern const Protocol BLYNK, WEBSOCKET, FLOOR, BLYNK_MQTT, MQTT, NATS;

// traffic.c
enum { NO_PIN = -1 };
void arrived(Connection *, int device, int pin, const uint8_t *value, int length);
void relay(double seconds, int window, int rate);

// crowd.c
void connect_apps(void);
void connect_devices(int count);
void disconnect_devices(void);
void keep_alive(bool devices_are_sending);
void repeat_logins(double seconds);
