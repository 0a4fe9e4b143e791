// Connections block while they log in, and are then watched by one epoll.
#include "load.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

static SSL_CTX *tls_context;
static int poller;

static _Noreturn void fail(const Connection *c, const char *what) {
  die("%s %d of account %d: %s (%s)", c->is_app ? "app" : "device", c->index, c->account->number, what, strerror(errno));
}

static bool uses_tls(const Connection *c) { return c->is_app || options.device_tls; }

void prepare_sockets(void) {
  tls_context = SSL_CTX_new(TLS_client_method());
  SSL_CTX_set_read_ahead(tls_context, 1);
  poller = epoll_create1(0);
}

void dial(Connection *c) {
  int port = c->is_app ? options.app_port : options.device_port;
  struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  c->fd = socket(AF_INET, SOCK_STREAM, 0);
  if (c->fd < 0) fail(c, "no socket; raise ulimit -n");
  setsockopt(c->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  setsockopt(c->fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){PATIENCE_SECONDS, 0}, sizeof(struct timeval));
  if (connect(c->fd, (struct sockaddr *)&to, sizeof to)) fail(c, "cannot connect");
}

// Always a full handshake: no session is resumed.
void secure(Connection *c) {
  if (!uses_tls(c)) return;
  c->tls = SSL_new(tls_context);
  SSL_set_fd(c->tls, c->fd);
  if (SSL_connect(c->tls) != 1) fail(c, "the TLS handshake failed");
}

void put(Connection *c, const void *bytes, int length) {
  for (int64_t deadline = 0; length > 0;) {
    int count = c->tls ? SSL_write(c->tls, bytes, length) : write(c->fd, bytes, length);
    if (count > 0) {
      bytes = (const char *)bytes + count;
      length -= count;
      continue;
    }
    if (!deadline) deadline = now() + PATIENCE_SECONDS * 1000000000LL;
    if (errno != EAGAIN || now() > deadline) fail(c, "cannot write");
  }
}

static int get_some(Connection *c, void *bytes, int length) {
  errno = 0;
  return c->tls ? SSL_read(c->tls, bytes, length) : read(c->fd, bytes, length);
}

void get(Connection *c, void *bytes, int length) {
  for (int count; length > 0; bytes = (char *)bytes + count, length -= count)
    if ((count = get_some(c, bytes, length)) <= 0) fail(c, "no answer");
}

void skip_line(Connection *c) {
  for (char byte = 0; byte != '\n';) get(c, &byte, 1);
}

void watch(Connection *c) {
  fcntl(c->fd, F_SETFL, O_NONBLOCK);
  epoll_ctl(poller, EPOLL_CTL_ADD, c->fd, &(struct epoll_event){EPOLLIN, {.ptr = c}});
}

void unwatch(Connection *c) {
  epoll_ctl(poller, EPOLL_CTL_DEL, c->fd, NULL);
  fcntl(c->fd, F_SETFL, 0);
}

// A reset leaves no port in TIME_WAIT, of which repeated logins would run out.
void hang_up(Connection *c, bool abruptly) {
  if (abruptly) setsockopt(c->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
  close(c->fd);
  SSL_free(c->tls);
  c->tls = NULL;
  c->fd = c->filled = 0;
}

static void consume(Connection *c) {
  do {
    int count = get_some(c, c->input + c->filled, INPUT_BYTES - c->filled), at = 0;
    if (count < 0 && errno == EAGAIN) return;
    if (count <= 0) fail(c, "the server closed the connection");
    c->filled += count;
    while ((count = c->protocol->decode(c, c->input + at, c->filled - at))) at += count;
    memmove(c->input, c->input + at, c->filled -= at);
  } while (c->tls && SSL_has_pending(c->tls));
}

void poll_once(int timeout_ms) {
  struct epoll_event events[512];
  int count = epoll_wait(poller, events, 512, timeout_ms);
  for (int i = 0; i < count; i++) consume(events[i].data.ptr);
}
