// Usage: load ROSTER [--OPTION VALUE]...
//
// The roster starts with the number of accounts and of devices in each. For each account there follow a number, an
// address, a secret and its devices' tokens. Once the apps are in, each line of standard input is a command, which
// gets a line of JSON for an answer:
//
//   connect COUNT                logs devices in, until so many are
//   relay SECONDS WINDOW RATE    sends RATE values a second, or else WINDOW for each device whenever its last have arrived
//   disconnect
//   logins SECONDS               logs devices in and out
#include "load.h"

#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

Options options = {.apps = 1, .pins = 1, .fields = 1, .field_bytes = 5, .device_protocol = &BLYNK, .app_protocol = &BLYNK};
Account *accounts;
int account_count, devices_each;

void die(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  flockfile(stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  _exit(2);
}

int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

Device *nth_device(int n) { return &accounts[n % account_count].devices[n / account_count]; }

static const Protocol *protocol_named(const char *name) {
  const Protocol *all[] = {&BLYNK, &WEBSOCKET, &FLOOR, &BLYNK_MQTT, &MQTT, &NATS, NULL};
  for (const Protocol **each = all; *each; each++)
    if (!strcmp(name, (*each)->name)) return *each;
  die("unknown protocol %s", name);
}

static void set_option(const char *name, const char *value) {
  if (!strcmp(name, "--device-protocol")) options.device_protocol = protocol_named(value);
  else if (!strcmp(name, "--app-protocol")) options.app_protocol = protocol_named(value);
  else if (!strcmp(name, "--device-port")) options.device_port = atoi(value);
  else if (!strcmp(name, "--app-port")) options.app_port = atoi(value);
  else if (!strcmp(name, "--device-tls")) options.device_tls = atoi(value);
  else if (!strcmp(name, "--to-devices")) options.to_devices = atoi(value);
  else if (!strcmp(name, "--apps")) options.apps = atoi(value);
  else if (!strcmp(name, "--pins")) options.pins = atoi(value);
  else if (!strcmp(name, "--fields")) options.fields = atoi(value);
  else if (!strcmp(name, "--field-bytes")) options.field_bytes = atoi(value);
  else die("unknown option %s", name);
}

static void read_account(FILE *roster, Account *account) {
  if (fscanf(roster, "%d %ms %ms", &account->number, &account->email, &account->secret) != 3) die("the roster lacks an account");
  account->apps = calloc(options.apps, sizeof *account->apps);
  account->devices = calloc(devices_each, sizeof *account->devices);
  for (int i = 0; i < options.apps; i++)
    account->apps[i] = (Connection){.protocol = options.app_protocol, .account = account, .is_app = true, .index = i};
  for (int i = 0; i < devices_each; i++) {
    account->devices[i].connection = (Connection){.protocol = options.device_protocol, .account = account, .index = i};
    if (fscanf(roster, "%ms", &account->devices[i].token) != 1) die("the roster lacks a token");
  }
}

static void read_roster(const char *path) {
  FILE *roster = fopen(path, "r");
  if (!roster || fscanf(roster, "%d %d", &account_count, &devices_each) != 2) die("cannot read the roster %s", path);
  accounts = calloc(account_count, sizeof *accounts);
  for (int i = 0; i < account_count; i++) read_account(roster, &accounts[i]);
  fclose(roster);
}

// Meanwhile the connections are kept alive, at next to no cost to the server.
static bool await_command(char *line, int size) {
  while (!poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 1000)) {
    keep_alive(false);
    poll_once(0);
  }
  return fgets(line, size, stdin);
}

static void obey(const char *line) {
  double seconds;
  int count, window, rate;
  if (sscanf(line, "relay %lf %d %d", &seconds, &window, &rate) == 3) relay(seconds, window, rate);
  else if (sscanf(line, "logins %lf", &seconds) == 1) repeat_logins(seconds);
  else {
    if (sscanf(line, "connect %d", &count) == 1) connect_devices(count);
    else if (!strcmp(line, "disconnect\n")) disconnect_devices();
    else die("unknown command %s", line);
    puts("{}");
  }
}

int main(int argc, char **argv) {
  if (argc % 2) die("usage: load ROSTER [--OPTION VALUE]...");
  for (int i = 2; i < argc; i += 2) set_option(argv[i], argv[i + 1]);
  if (options.apps < options.to_devices || options.apps > MAX_APPS) die("there may be %d to %d apps", options.to_devices, MAX_APPS);
  if (options.pins < 1 || options.fields < 1 || options.field_bytes < 5 || value_length() > MAX_VALUE)
    die("a value needs a pin and a field of 5 bytes, and may have %d bytes", MAX_VALUE);
  signal(SIGPIPE, SIG_IGN);
  setlinebuf(stdout);
  read_roster(argv[1]);
  prepare_sockets();
  connect_apps();
  puts("{}");
  for (char line[80]; await_command(line, sizeof line);) obey(line);
}
