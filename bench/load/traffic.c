// Sends values for a time, and checks and times each that arrives.
#include "load.h"

// Latencies are counted by the microsecond, and longer ones as a second.
enum { LONGEST_MICROS = 1000000, DRAIN_SECONDS = 10 };

static struct {
  int refill;  // values that a device sends when its last have arrived
  int64_t sent, delivered, wrong;
  uint32_t latencies[LONGEST_MICROS + 1];
} run;

static void send_values(Device *device, int count) {
  static uint8_t bytes[MAX_WINDOW * MAX_MESSAGE];
  Connection *sender = options.to_devices ? device->connection.account->apps : &device->connection;
  uint8_t *end = bytes;
  run.sent += count;
  device->under_way += count * options.apps;
  for (int64_t time = now(); count-- > 0; device->sent++) {
    end = sender->protocol->encode(end, sender, device);
    device->sent_at[device->sent % MAX_WINDOW] = time;
  }
  put(sender, bytes, end - bytes);
}

// When the first app sends, the device takes its place among the receivers.
void arrived(Connection *c, int index, int pin, const uint8_t *value, int length) {
  if (index < 0 || index >= devices_each) die("account %d got a value of the unknown device %d", c->account->number, index);
  Device *device = &c->account->devices[index];
  uint32_t sequence = device->received[c->is_app ? c->index : 0]++;
  uint8_t expected[MAX_VALUE];
  run.delivered++;
  run.wrong += sequence >= device->sent || (pin != NO_PIN && pin != pin_of(sequence)) ||
               length != write_value(expected, sequence) - expected || memcmp(value, expected, length);
  // The time of a value that is so far behind has been overwritten.
  int64_t micros = device->sent - sequence > MAX_WINDOW ? LONGEST_MICROS : (now() - device->sent_at[sequence % MAX_WINDOW]) / 1000;
  run.latencies[micros < LONGEST_MICROS ? micros : LONGEST_MICROS]++;
  if (--device->under_way == 0 && run.refill) send_values(device, run.refill);
}

static int64_t undelivered(void) { return run.sent * options.apps - run.delivered; }

static int percentile(double share) {
  int micros = 0;
  for (int64_t seen = run.latencies[0]; seen < share * run.delivered;) seen += run.latencies[++micros];
  return micros;
}

// One account's devices follow each other.
static Device *device_in_turn(int64_t turn) {
  return &accounts[turn / devices_each % account_count].devices[turn % devices_each];
}

void relay(double seconds, int window, int rate) {
  if (!rate && (window < 1 || window > MAX_WINDOW || !options.apps))
    die("without a rate it takes an app, and a window of 1 to %d", MAX_WINDOW);
  memset(&run, 0, sizeof run);
  run.refill = rate ? 0 : window;
  int64_t start = now();
  for (int i = 0; run.refill && i < account_count * devices_each; i++) send_values(device_in_turn(i), window);
  for (int64_t elapsed; (elapsed = now() - start) < seconds * 1e9;) {
    while (run.sent < elapsed * 1e-9 * rate) send_values(device_in_turn(run.sent), 1);
    keep_alive(!options.to_devices);
    poll_once(rate ? 0 : 10);
  }
  run.refill = 0;
  for (int64_t deadline = now() + DRAIN_SECONDS * 1000000000LL; undelivered() > 0 && now() < deadline;) poll_once(10);
  if (undelivered() || run.wrong) die("of %ld values, %ld were lost and %ld wrong", run.sent, undelivered(), run.wrong);
  printf("{\"count\":%ld,\"seconds\":%f,\"p99Micros\":%d}\n", run.sent, (now() - start) / 1e9, percentile(.99));
}
