/* Carries a match's datagrams over ENet, as badly as --lag and --loss ask. */
#ifndef NET_LINE_H
#define NET_LINE_H

#include "flags.h"

enum {
    LINE_LINKS = 32,
    LINK_TO_HOST = 0
};

typedef struct line line;

/* Listens, or starts calling the host. It calls until it gets through. */
tas_status line_open(const net_options *given, line **out);
/* Hangs up. Null is ignored. */
void line_close(line *line);

/* Where the host is, as ADDRESS:PORT. */
const char *line_address(const line *line);
/* Whether another peer has ever answered or called. */
bool line_reached(const line *line);

/* On the host: tells the guests on two links each other's address, so that they link up. */
void line_introduce(line *line, const uint32_t links[2]);
/* On a guest: true once for each direct link that comes up, to the guest that it was told of. */
bool line_meet(line *line, uint32_t *link);

/* Takes the next datagram, which lasts until the next call. One with null data says that its link
 * is lost. */
bool line_receive(line *line, int64_t now, tas_datagram *out);
void line_send(line *line, int64_t now, const tas_datagram *datagram);
/* Puts on the wire all that is due. */
void line_flush(line *line, int64_t now);

#endif
