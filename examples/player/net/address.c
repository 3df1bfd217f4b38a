#include "address.h"

#include "../options.h"

#include <string.h>

enum {
    DEFAULT_PORT = 7845,
    LONGEST_NAME = 253
};

static tas_status refuse(const char *text, const char *why) {
    char message[300];
    snprintf(message, sizeof message, "cannot use the address \"%.100s\": %s", text, why);
    return game_refuse_flag(message);
}

static tas_status read_host(const char *text, size_t length, ENetAddress *out) {
    char name[LONGEST_NAME + 1] = LOOPBACK;
    if (length > LONGEST_NAME) {
        return refuse(text, "the name is too long");
    }
    if (length > 0) {
        snprintf(name, sizeof name, "%.*s", (int)length, text);
    }
    if (name[strspn(name, "0123456789.")] == '\0') {
        return enet_address_set_host_ip(out, name) == 0
                   ? TAS_OK
                   : refuse(text, "an IPv4 address is four numbers from 0 to 255");
    }
    return enet_address_set_host(out, name) == 0 ? TAS_OK
                                                 : refuse(text, "no machine has that name");
}

tas_status address_read(const char *text, bool to_listen, ENetAddress *out) {
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':')) {
        return refuse(text, "write ADDRESS:PORT, with a name or an IPv4 address");
    }
    uint64_t port = DEFAULT_PORT;
    if (*text && !options_read_number(colon ? colon + 1 : text, UINT16_MAX, &port)) {
        return refuse(text, "write ADDRESS:PORT, with a port of up to 65535");
    }
    if (port == 0 && !to_listen) {
        return refuse(text, "give the port that the host printed, not 0");
    }
    out->port = (enet_uint16)port;
    return read_host(text, colon ? (size_t)(colon - text) : 0, out);
}

void address_write(const ENetAddress *address, char *text, size_t size) {
    char host[16] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    snprintf(text, size, "%s:%u", host, (unsigned)address->port);
}
