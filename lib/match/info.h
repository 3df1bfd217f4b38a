/* What the game is told of how a match stands. */
#ifndef TAS_MATCH_INFO_H
#define TAS_MATCH_INFO_H

#include "match/peer.h"

tas_match_info tas_info_of_match(const tas_peer *peer);
tas_player_info tas_info_of_player(const tas_peer *peer, uint32_t player);

#endif
