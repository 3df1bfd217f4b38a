/** @file
 *  Rollback between players, with the same state, step function and input as a timeline.
 *
 *  One peer is the host. Each of the others, a guest, has a link to the host, which relays their
 *  inputs and decides who is connected at which frame. Guests may also have direct links to each
 *  other. There are no sockets and no clock inside: once a tick, hand in what arrived with
 *  tas_match_receive(), call tas_match_advance(), and send what tas_match_send() gives. `now` is
 *  in milliseconds, on any clock that does not go back.
 *
 *  A frame is confirmed once the host has every input before it and this peer has simulated them.
 *  Sets of players are bit masks: bit 0 is player 0. From inside the step function or another
 *  callback, calls that would change the match fail with #TAS_ERROR_BUSY or do nothing. */
#ifndef TASLINE_MATCH_H
#define TASLINE_MATCH_H

#include <tasline/movie.h>
#include <tasline/state.h>
#include <tasline/step.h>

TAS_BEGIN_DECLS

/** One peer's side of a match. */
typedef struct tas_match tas_match;

/** The limits of a match. */
enum {
    TAS_MATCH_MAX_PLAYERS = 8,    /**< Players, on all peers together. */
    TAS_MATCH_MAX_LINKS = 64,     /**< Links are numbered below this. */
    TAS_MATCH_MAX_WINDOW = 64,    /**< Frames of prediction. */
    TAS_MATCH_MAX_DELAY = 32,     /**< Frames of input delay. */
    TAS_MATCH_MAX_DATAGRAM = 1199 /**< Bytes in a datagram. */
};

/** Options of tas_match_create(). */
typedef struct tas_match_desc {
    /** Must outlive the match, serve no other, and start out the same on every peer. */
    tas_state *state;
    tas_step_fn step;              /**< The game. */
    void *user;                    /**< Passed to each of the callbacks. */
    size_t input_size;             /**< The bytes of one frame's input, for all players. */
    const tas_field *input_fields; /**< Describes the input; other bytes reach `step` as zero. */
    size_t input_field_count;      /**< The table's length. */
    /** Names the field that is an array with an element for each player. Other fields, and the
     *  elements of absent players, are zero. An element has up to 256 described bytes. Null where
     *  there is no table. */
    const char *players_field;
    /** May name an array of #TAS_BOOL, which the match fills with who is connected. */
    const char *connected_field;
    /** Zero means the length of `players_field`. Opaque bytes are split into so many parts. */
    uint32_t player_count;

    uint32_t local_players; /**< Those who play on this peer. With none, it spectates. */
    bool host;              /**< Whether this peer is the host, which need not play. */
    uint32_t host_link;     /**< If it is not: the game's number for its link to the host. */
    /** The same on every peer, and best different for each match: a lobby's number, say. Datagrams
     *  of other sessions are dropped. It is no secret. */
    uint64_t session;
    /** Tells this peer from an earlier one on the same link, whose datagrams may still be about.
     *  Zero relies on the first `now` to differ; if the clock starts anew in each process, pass the
     *  time of day or a random number. */
    uint64_t nonce;

    /** How many frames this peer may predict; 8 suits most games. Zero is lockstep. */
    uint32_t window;
    uint32_t delay;      /**< Frames before a local input takes effect. */
    uint32_t frame_rate; /**< Frames a second, to turn pings into frames. Zero means 60. */
    uint32_t timeout;    /**< Milliseconds of silence that close a link. Zero means 20,000. */
    /** Every so many states are hashed and compared. Zero means each. The host's holds for all. */
    uint32_t hash_interval;
    size_t budget; /**< For the last few seconds of states, as in #tas_history_desc. */
    /** The most bytes of a late join, a resync or a desync report; unpacked, four times as many.
     *  Zero means 64 MiB. */
    size_t transfer_limit;

    /** Guesses a connected player's input at `frame`. `input` is that player's element alone, and
     *  holds the frame before. Null leaves it so. */
    void (*predict)(void *user, uint32_t player, tas_frame frame, void *input);
    /** On the host: judges a link that asks to join as `players`, or with none to spectate. Refuse
     *  it with tas_fail(), whose message the peer gets. Null admits any link to free seats. */
    tas_status (*admit)(void *user, uint32_t link, uint32_t players);

    /** On the host: milliseconds for which it waits for a connected player's next input before it
     *  closes that player's link. Zero waits for ever. */
    uint32_t input_timeout;
    /** On the host: whether `link` may take `players`, of whom some are held by the link `holder`,
     *  as when a game has crashed and comes back from a new address. If so, and `admit` agrees,
     *  `holder` is closed at once. Null refuses seats that are taken. */
    bool (*reclaim)(void *user, uint32_t link, uint32_t players, uint32_t holder);
    /** On a spectator: how many frames of input it keeps in hand, up to 200, so that a bad line
     *  does not make it stutter. Zero means 3. */
    uint32_t spectator_delay;
    void *reserved[12]; /**< Must be null. */
} tas_match_desc;

/** Why a link was closed, a player left or was interrupted, or a match ended. */
typedef uint32_t tas_reason;

/** The values of #tas_reason. Those from #TAS_REASON_PROTOCOL on are refusals. */
enum {
    TAS_REASON_NONE = 0,          /**< It has not happened. */
    TAS_REASON_LEFT = 1,          /**< The guest left. */
    TAS_REASON_CLOSED = 2,        /**< One end called tas_match_close_link(). */
    TAS_REASON_SILENT = 3,        /**< One end heard nothing: the other, or the line, vanished. */
    TAS_REASON_NO_INPUT = 4,      /**< The player was heard from, but gave no input. */
    TAS_REASON_REPLACED = 5,      /**< Another link reclaimed the seat. */
    TAS_REASON_HOST_ENDED = 6,    /**< The host called tas_match_leave(). */
    TAS_REASON_GAME_ENDED = 7,    /**< The step called tas_step_end(). */
    TAS_REASON_PROTOCOL = 32,     /**< The peers speak different versions of the protocol. */
    TAS_REASON_OTHER_GAME = 33,   /**< The game, its version, a schema or the players differ. */
    TAS_REASON_OTHER_ORIGIN = 34, /**< The starting states differ. */
    TAS_REASON_SEAT_TAKEN = 35,   /**< Another peer has one of the players. */
    TAS_REASON_NOT_ADMITTED = 36, /**< The host's `admit` failed. */
    TAS_REASON_TOO_LATE = 37,     /**< The match had ended. */
    TAS_REASON_TRANSFER = 38      /**< The host's state could not be sent, or not be taken. */
};

/** Where a match stands on one peer. */
typedef uint32_t tas_match_phase;

/** The values of #tas_match_phase. */
enum {
    TAS_MATCH_JOINING = 0, /**< Waiting for the host, for players or for a snapshot. */
    TAS_MATCH_PLAYING = 1, /**< Under way. */
    TAS_MATCH_ENDING = 2,  /**< The last frame is settled; peers are finishing and parting. */
    TAS_MATCH_OVER = 3     /**< Nothing more will happen. The state is the movie's last. */
};

/** What tas_match_get_info() tells. */
typedef struct tas_match_info {
    tas_match_phase phase; /**< Where it stands. */
    uint32_t connected;    /**< The players, as of the latest frame simulated. */
    tas_frame frame;       /**< That of the live state, which may rest on predictions. */
    tas_frame confirmed;   /**< The latest confirmed frame: the movie's length. */
    /** The speed that keeps this peer level with the others, from 0.9 to 1.1. It changes smoothly.
     *  Divide the length of a tick by it. */
    float pace;
    float frames_ahead; /**< The smoothed lead from which `pace` follows. */
    uint32_t ping;      /**< Milliseconds to the host and back; on it, to the worst player. */
    uint32_t longest_rollback;  /**< In frames. */
    uint64_t rollbacks;         /**< How often a prediction was wrong. */
    uint64_t resimulated;       /**< Steps that were taken again. */
    uint64_t stalls;            /**< Calls of tas_match_advance() that waited for inputs. */
    uint64_t datagrams_dropped; /**< Received, but malformed, repeated, stale, foreign or forged. */
    tas_reason reason;          /**< Why it ended, at the latest once it is over. */
    void *reserved[11];         /**< Set to null. */
} tas_match_info;

/** What tas_match_get_link() tells. */
typedef struct tas_link_info {
    bool open;        /**< It is neither refused nor closed. */
    uint32_t players; /**< Those that the guest asked for; on a direct link, the other guest's. */
    uint32_t ping;    /**< The smoothed round trip, in milliseconds. */
    uint32_t silence; /**< Milliseconds for which one of its ends has heard nothing. */
    /** The first frame since any resync at which its ends disagree, or #TAS_NO_FRAME. */
    tas_frame desync;
    /** Why it was refused or closed, or "". Valid until the match next changes. */
    const char *why;
    size_t send_rate;    /**< Bytes of datagrams sent in the last second. */
    size_t receive_rate; /**< Likewise, received. */
    tas_reason reason;   /**< `why` as a code. */
    void *reserved[8];   /**< Set to null. */
} tas_link_info;

/** What tas_match_get_player() tells. For a local player, only `connected` is set. */
typedef struct tas_player_info {
    bool connected;    /**< A peer has this seat. Its first input may be yet to come. */
    bool waiting;      /**< This peer is standing still for want of the player's input. */
    bool direct;       /**< A direct link brings the player's inputs. */
    uint32_t ping;     /**< Milliseconds there and back, by the way that the inputs come. */
    uint32_t silence;  /**< Milliseconds for which the way through the host has been broken. */
    uint32_t behind;   /**< How many frames this peer has played past the player's last input. */
    void *reserved[8]; /**< Set to null. */
} tas_player_info;

/** What a #tas_notice tells of a player. */
typedef uint32_t tas_notice_kind;

/** The values of #tas_notice_kind. */
enum {
    TAS_NOTICE_JOINED = 1,      /**< A peer has taken the seat. */
    TAS_NOTICE_INTERRUPTED = 2, /**< Silent, or waited for, for half a second. */
    TAS_NOTICE_RESUMED = 3,     /**< Neither, any more. */
    TAS_NOTICE_LEFT = 4         /**< The seat is free. */
};

/** Something that happened to a player on another peer. */
typedef struct tas_notice {
    tas_notice_kind kind; /**< What. Ignore kinds that you do not know. */
    uint32_t player;      /**< To whom. */
    tas_reason reason;    /**< Why the player left or is interrupted. */
    void *reserved[4];    /**< Set to null. */
} tas_notice;

/** Two peers' states at the first compared frame where they disagree. */
typedef struct tas_desync {
    /** The frame, and the first hashed field that differs: `before` is the value here, `after` the
     *  value there. The strings are empty unless both snapshots could be had. */
    tas_difference difference;
    const tas_snapshot *ours;   /**< For tas_snapshot_save_file(). May be null. */
    const tas_snapshot *theirs; /**< Likewise. */
    uint32_t link;              /**< To the other peer. */
    void *reserved[5];          /**< Set to null. */
} tas_desync;

/** Something to send, unreliably. */
typedef struct tas_datagram {
    uint32_t link;     /**< Where to. */
    const void *data;  /**< Valid until the next call on the match. */
    size_t size;       /**< At most #TAS_MATCH_MAX_DATAGRAM. */
    void *reserved[4]; /**< Set to null. */
} tas_datagram;

/** Makes a match whose origin, frame 0, is the live state. The host starts it when every player
 *  has joined. A peer that joins later, to watch or to take a free seat, gets a snapshot, or if
 *  the state has a heap or a local block, replays the inputs. */
TAS_API tas_status tas_match_create(const tas_match_desc *desc, tas_match **out);

/** Detaches and frees the match, telling no one. Null is ignored. */
TAS_API void tas_match_destroy(tas_match *match);

/** Hands in a datagram that came over `link`. It never runs the step function. A bad datagram is
 *  dropped and counted, and is no failure; nor is a peer that is refused. */
TAS_API tas_status tas_match_receive(tas_match *match, int64_t now, uint32_t link, const void *data,
                                     size_t size);

/** Takes the next datagram to send. Returns false when there are no more for now. */
TAS_API bool tas_match_send(tas_match *match, int64_t now, tas_datagram *out);

/** One tick: rolls back if a prediction was wrong, and steps once unless it must wait, which
 *  `stepped` (may be null) tells. `input` is a whole frame's, of which only the local players'
 *  elements are read; null is all zero. A frame's input is read on the first call at that frame.
 *  A peer that is far behind and not playing takes several steps.
 *
 *  Once the match is over it fails with #TAS_ERROR_END, or with another status if this peer was
 *  refused or could not join; the message says why. When a desync has been looked into, it does all
 *  its work and returns #TAS_ERROR_DESYNC, once; see tas_match_desync(). After any other failure
 *  the live state may be of no frame, and the next call puts that right and carries on. */
TAS_API tas_status tas_match_advance(tas_match *match, int64_t now, const void *input,
                                     bool *stepped);

/** tas_match_advance() without an input or a new frame: to wait until a frame is confirmed. */
TAS_API tas_status tas_match_update(tas_match *match, int64_t now);

/** After a tick: steps up to 64 `frames` further, to hide lag that the game itself has, and leaves
 *  the live state there for drawing. Inputs that are not known yet are predicted, local ones too.
 *  The last step is shown, and none emits events. The next tick goes back, and counts no rollback.
 *  It does nothing unless the match is under way. */
TAS_API tas_status tas_match_run_ahead(tas_match *match, uint32_t frames);

/** Takes the next event. Returns false when there are no more. Each comes once, however often its
 *  frame is simulated, and once more as `cancelled` if a rollback removes it. Events wait to be
 *  polled, until a megabyte of them has gathered. */
TAS_API bool tas_match_poll(tas_match *match, tas_event *out);

/** Takes the next notice. Returns false when there are no more. The latest 64 wait to be polled. */
TAS_API bool tas_match_poll_notice(tas_match *match, tas_notice *out);

/** Changes the input delay, with no pause. Raising it holds the previous input over the gap.
 *  Lowering it skips inputs that repeat the one before, or after a second, any. */
TAS_API tas_status tas_match_set_delay(tas_match *match, uint32_t delay);

/** On the host: starts without the players who have not joined. They may still come. */
TAS_API tas_status tas_match_start(tas_match *match);

/** On a guest: says that `link` leads straight to the guest that has `players`, which must make the
 *  same call. Inputs then come sooner than through the host. They serve only as predictions, so a
 *  link that fails or lies costs longer rollbacks, of up to twice the window, and never agreement.
 *  It may be called at any time, and again when the link leads elsewhere. */
TAS_API tas_status tas_match_add_link(tas_match *match, uint32_t link, uint32_t players);

/** On the host: sends its state to the guest on `link`, which takes it in place of its own and
 *  plays on throughout. Desyncs are then looked for afresh. Fails with #TAS_ERROR_MISSING if the
 *  link is not open, with #TAS_ERROR_END once the last frame is settled, and with
 *  #TAS_ERROR_MISMATCH if the state has a heap or a local block. */
TAS_API tas_status tas_match_resync(tas_match *match, uint32_t link);

/** Closes a link at once: when the transport has lost it, or to send a peer away. Its players are
 *  absent from the first frame for which the host lacks their input. If it is a direct link, their
 *  inputs just come through the host again. */
TAS_API tas_status tas_match_close_link(tas_match *match, uint32_t link);

/** Leaves the match; if this is the host, ends it for all on one frame. Go on ticking until it is
 *  over, so that the others hear. */
TAS_API tas_status tas_match_leave(tas_match *match);

/** Fills in `out`. */
TAS_API void tas_match_get_info(const tas_match *match, tas_match_info *out);

/** Fills in `out`, or returns false if nothing is known of the link. */
TAS_API bool tas_match_get_link(const tas_match *match, uint32_t link, tas_link_info *out);

/** Fills in `out`, or returns false if there is no such player. */
TAS_API bool tas_match_get_player(const tas_match *match, uint32_t player, tas_player_info *out);

/** The hash of a confirmed state. Fails with #TAS_ERROR_MISSING if the frame is not confirmed yet,
 *  or is neither a multiple of the hash interval nor the match's last. */
TAS_API tas_status tas_match_hash(const tas_match *match, tas_frame frame, uint64_t *out);

/** The latest desync that tas_match_advance() or tas_match_update() reported, or null. Another is
 *  reported only once that one's link has been resynced or closed. The first lasts as long as the
 *  match, and a later one until the next. A spectator's is reported to that spectator alone. */
TAS_API const tas_desync *tas_match_desync(const tas_match *match);

/** The confirmed inputs, with the origin and hashes: the same on each peer, and from frame 0 even
 *  after a late join. Read it or save it; edits are refused. The match frees it. */
TAS_API tas_movie *tas_match_movie(tas_match *match);

TAS_END_DECLS

#endif
