// Logs clients in and out, a few at a time.
#include "load.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 32, DEVICE_PING_SECONDS = 8, APP_PING_SECONDS = 100 };

static int connected, wanted;
static int64_t devices_pinged_at, apps_pinged_at, logins_end_at;
static atomic_long logins;

// Each thread is given its number, and takes every THREADS-th client from there.
static void in_threads(void *(*work)(void *)) {
  pthread_t threads[THREADS];
  for (intptr_t i = 0; i < THREADS; i++)
    if (pthread_create(&threads[i], NULL, work, (void *)i)) die("cannot start a thread");
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static Connection *log_in(Connection *c) {
  dial(c);
  c->protocol->log_in(c);
  return c;
}

static Connection *nth_app(int n) { return &accounts[n % account_count].apps[n / account_count]; }

static void *log_in_apps(void *thread) {
  for (int n = (intptr_t)thread; n < account_count * options.apps; n += THREADS) watch(log_in(nth_app(n)));
  return NULL;
}

static void *log_in_devices(void *thread) {
  for (int n = connected + (intptr_t)thread; n < wanted; n += THREADS) watch(log_in(&nth_device(n)->connection));
  return NULL;
}

static void *log_in_and_out(void *thread) {
  while (now() < logins_end_at)
    for (int n = (intptr_t)thread; n < account_count * devices_each && now() < logins_end_at; n += THREADS, logins++)
      hang_up(log_in(&nth_device(n)->connection), true);
  return NULL;
}

void connect_apps(void) {
  apps_pinged_at = now();
  in_threads(log_in_apps);
}

void connect_devices(int count) {
  if (count < connected || count > account_count * devices_each) die("cannot connect %d devices", count);
  if (!connected) devices_pinged_at = now();
  wanted = count;
  in_threads(log_in_devices);
  connected = count;
  keep_alive(false);
}

void disconnect_devices(void) {
  while (connected) {
    Connection *c = &nth_device(--connected)->connection;
    unwatch(c);
    if (c->protocol->flush) c->protocol->flush(c);
    hang_up(c, c->protocol->flush);
  }
}

static bool is_due(int64_t *last, int seconds) {
  if (now() - *last < seconds * 1000000000LL) return false;
  *last = now();
  return true;
}

void keep_alive(bool devices_are_sending) {
  if (is_due(&devices_pinged_at, DEVICE_PING_SECONDS) && !devices_are_sending && options.device_protocol->keep_alive)
    for (int n = 0; n < connected; n++) options.device_protocol->keep_alive(&nth_device(n)->connection);
  if (is_due(&apps_pinged_at, APP_PING_SECONDS) && options.app_protocol->keep_alive)
    for (int n = 0; n < account_count * options.apps; n++) options.app_protocol->keep_alive(nth_app(n));
}

void repeat_logins(double seconds) {
  if (connected) die("the devices are logged in already");
  int64_t start = now();
  logins = 0;
  logins_end_at = start + seconds * 1e9;
  in_threads(log_in_and_out);
  printf("{\"count\":%ld,\"seconds\":%f}\n", (long)logins, (now() - start) / 1e9);
}
