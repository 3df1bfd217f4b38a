/* Reads a datagram, past its checksum. The first two bytes choose the players and their input's
 * size. What is read must be written, and read again, as the same. */
#include "fuzz.h"

#include "match/wire/packet.h"

#include <string.h>

static void write_whole(const tas_wire *wire, const tas_packet *packet, tas_writer *out) {
    tas_packet_write(wire, packet, out);
    tas_packet_seal(wire, out);
    FUZZ_CHECK(out->status == TAS_OK);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2) {
        return 0;
    }
    tas_wire wire = {0, bytes[0] % TAS_MATCH_MAX_PLAYERS + 1U, bytes[1] + 1U};
    tas_memory memory = tas_memory_make(NULL);
    tas_writer forms[3] = {{.memory = &memory}, {.memory = &memory}, {.memory = &memory}};
    tas_write_bytes(&forms[0], bytes + 2, size - 2);
    tas_packet_seal(&wire, &forms[0]);
    tas_packet packet;
    if (tas_packet_read(&wire, forms[0].buffer.bytes, forms[0].buffer.size, &packet) == TAS_OK &&
        packet.protocol == TAS_PROTOCOL) {
        const tas_buffer *once = &forms[1].buffer;
        const tas_buffer *twice = &forms[2].buffer;
        write_whole(&wire, &packet, &forms[1]);
        FUZZ_CHECK(tas_packet_read(&wire, once->bytes, once->size, &packet) == TAS_OK);
        write_whole(&wire, &packet, &forms[2]);
        FUZZ_CHECK(once->size == twice->size && memcmp(once->bytes, twice->bytes, once->size) == 0);
    }
    for (size_t i = 0; i < TAS_COUNT(forms); i++) {
        tas_writer_release(&forms[i]);
    }
    return 0;
}
