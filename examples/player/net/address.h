/* Addresses, as people write them. */
#ifndef NET_ADDRESS_H
#define NET_ADDRESS_H

#include <enet/enet.h>
#include <tasline/tasline.h>

#define LOOPBACK "127.0.0.1"

/* Reads ADDRESS:PORT, :PORT, PORT or "". The address defaults to loopback. A bad one fails with
 * TAS_ERROR_ARGUMENT. */
tas_status address_read(const char *text, bool to_listen, ENetAddress *out);
void address_write(const ENetAddress *address, char *text, size_t size);

#endif
