#include "line.h"

#include "address.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_HELD = 4096,
    REDIAL_MILLISECONDS = 2000
};

enum {
    CHANNEL_MATCH,
    CHANNEL_INTRODUCTIONS,
    CHANNEL_COUNT
};

/* As it travels, with the port's high byte first. */
typedef struct introduction {
    uint8_t host[4];
    uint8_t port[2];
    uint8_t calls; /* or else it waits to be called */
} introduction;

typedef struct held_packet {
    ENetPacket *packet;
    uint32_t link;
    int64_t due;
} held_packet;

struct line {
    const net_options *given;
    ENetHost *endpoint; /* the index of each of its peers is a link's number */
    ENetAddress host;
    char host_text[24];
    bool reached;
    int64_t next_call;
    ENetPacket *received;
    ENetAddress fellow; /* the other guest's */
    bool awaits_fellow;

    tas_random luck;
    held_packet held[MOST_HELD]; /* a ring */
    size_t first_held, held_count;
};

static tas_status listen_for_peers(line *line) {
    errno = 0;
    line->endpoint = enet_host_create(&line->host, LINE_LINKS, CHANNEL_COUNT, 0, 0);
    if (line->endpoint) {
        enet_socket_get_address(line->endpoint->socket, &line->host); /* port 0 is now a real one */
        return TAS_OK;
    }
    const char *why = errno == EADDRINUSE      ? "the port is in use; port 0 picks a free one"
                      : errno == EADDRNOTAVAIL ? "that is not an address of this machine"
                                               : "the port is in use or not allowed";
    char message[200];
    address_write(&line->host, line->host_text, sizeof line->host_text);
    snprintf(message, sizeof message, "cannot listen on %s: %s", line->host_text, why);
    return tas_fail(message);
}

static tas_status prepare_to_call(line *line) {
    ENetAddress loopback = {0};
    enet_address_set_host_ip(&loopback, LOOPBACK);
    bool is_local = line->host.host == loopback.host;
    line->endpoint = enet_host_create(is_local ? &loopback : NULL, LINE_LINKS, CHANNEL_COUNT, 0, 0);
    return line->endpoint ? TAS_OK : tas_fail("cannot open a UDP socket");
}

tas_status line_open(const net_options *given, line **out) {
    line *made = calloc(1, sizeof *made);
    if (!made || enet_initialize() != 0) {
        free(made);
        return tas_fail("cannot start ENet");
    }
    made->given = given;
    bool hosting = given->role == ROLE_HOST;
    tas_status status = address_read(given->address, hosting, &made->host);
    if (status == TAS_OK) {
        status = hosting ? listen_for_peers(made) : prepare_to_call(made);
    }
    if (status != TAS_OK) {
        line_close(made);
        return status;
    }
    address_write(&made->host, made->host_text, sizeof made->host_text);
    tas_random_seed(&made->luck, enet_time_get(), (uint64_t)given->role);
    *out = made;
    return TAS_OK;
}

void line_close(line *line) {
    if (!line) {
        return;
    }
    if (line->endpoint) {
        line_flush(line, INT64_MAX);
        for (size_t i = 0; i < line->endpoint->peerCount; i++) {
            enet_peer_disconnect_now(&line->endpoint->peers[i], 0);
        }
        enet_host_destroy(line->endpoint);
    }
    enet_packet_destroy(line->received);
    enet_deinitialize();
    free(line);
}

const char *line_address(const line *line) {
    return line->host_text;
}

bool line_reached(const line *line) {
    return line->reached;
}

/* Left to itself, ENet waits ever longer between tries, and a host that starts late with it. */
static void keep_calling(line *line, int64_t now) {
    if (line->given->role != ROLE_HOST && !line->reached && now >= line->next_call) {
        enet_peer_reset(&line->endpoint->peers[LINK_TO_HOST]);
        enet_host_connect(line->endpoint, &line->host, CHANNEL_COUNT, 0);
        line->next_call = now + REDIAL_MILLISECONDS;
    }
}

/* The match judges silence and limits its own traffic, so ENet need do neither. */
static void greet(line *line, ENetPeer *peer) {
    enet_uint32 patience = 2 * 1000 * line->given->timeout_seconds;
    enet_peer_timeout(peer, ENET_PEER_TIMEOUT_LIMIT, patience, patience);
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    line->reached = true;
}

void line_introduce(line *line, const uint32_t links[2]) {
    for (int side = 0; side < 2; side++) {
        ENetAddress other = line->endpoint->peers[links[1 - side]].address;
        introduction told = {.port = {(uint8_t)(other.port >> 8), (uint8_t)other.port},
                             .calls = side == 0};
        memcpy(told.host, &other.host, sizeof told.host);
        ENetPacket *packet = enet_packet_create(&told, sizeof told, ENET_PACKET_FLAG_RELIABLE);
        if (packet && enet_peer_send(&line->endpoint->peers[links[side]], CHANNEL_INTRODUCTIONS,
                                     packet) != 0) {
            enet_packet_destroy(packet);
        }
    }
}

static void take_introduction(line *line, const ENetEvent *event) {
    introduction told;
    if (line->given->role != ROLE_GUEST || event->peer != &line->endpoint->peers[LINK_TO_HOST] ||
        event->packet->dataLength != sizeof told) {
        return;
    }
    memcpy(&told, event->packet->data, sizeof told);
    memcpy(&line->fellow.host, told.host, sizeof told.host);
    line->fellow.port = (enet_uint16)(told.port[0] << 8 | told.port[1]);
    line->awaits_fellow = true;
    if (told.calls) {
        enet_host_connect(line->endpoint, &line->fellow, CHANNEL_COUNT, 0);
    }
}

bool line_meet(line *line, uint32_t *link) {
    for (*link = LINK_TO_HOST + 1; line->awaits_fellow && *link < LINE_LINKS; ++*link) {
        const ENetPeer *peer = &line->endpoint->peers[*link];
        if (peer->state == ENET_PEER_STATE_CONNECTED && peer->address.host == line->fellow.host &&
            peer->address.port == line->fellow.port) {
            line->awaits_fellow = false;
            return true;
        }
    }
    return false;
}

bool line_receive(line *line, int64_t now, tas_datagram *out) {
    enet_packet_destroy(line->received);
    line->received = NULL;
    for (ENetEvent event; enet_host_service(line->endpoint, &event, 0) > 0;) {
        *out = (tas_datagram){.link = (uint32_t)(event.peer - line->endpoint->peers)};
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            greet(line, event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE && event.channelID != CHANNEL_MATCH) {
            take_introduction(line, &event);
            enet_packet_destroy(event.packet);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            line->received = event.packet;
            out->data = event.packet->data ? (const void *)event.packet->data : "";
            out->size = event.packet->dataLength;
            return true;
        } else if (line->reached) {
            return true;
        }
    }
    keep_calling(line, now);
    return false;
}

void line_send(line *line, int64_t now, const tas_datagram *datagram) {
    if (tas_random_float(&line->luck) * 100 < (float)line->given->loss ||
        line->held_count == MOST_HELD) {
        return;
    }
    /* Unreliable and unordered: the match repeats what matters, sooner than a resend would. */
    ENetPacket *packet =
        enet_packet_create(datagram->data, datagram->size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet) {
        line->held[(line->first_held + line->held_count++) % MOST_HELD] =
            (held_packet){packet, datagram->link, now + line->given->lag};
    }
}

void line_flush(line *line, int64_t now) {
    for (; line->held_count > 0 && line->held[line->first_held].due <= now; line->held_count--) {
        const held_packet *next = &line->held[line->first_held];
        if (enet_peer_send(&line->endpoint->peers[next->link], CHANNEL_MATCH, next->packet) != 0) {
            enet_packet_destroy(next->packet);
        }
        line->first_held = (line->first_held + 1) % MOST_HELD;
    }
    enet_host_flush(line->endpoint);
}
