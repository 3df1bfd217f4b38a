/* What is said between the rounds. */
#include "intermission.h"

#define HOST(mood, text)                                                                           \
    { false, mood, text }
#define PIP(mood, text)                                                                            \
    { true, mood, text }

const script scripts[SCENE_COUNT] = {
    [SCENE_WELCOME] =
        {{
             HOST(MOOD_CHEERY,
                  "Welcome to Second Guess! I'm Monty Ocle, and in forty years nobody has won."),
             HOST(MOOD_SMUG,
                  "Tonight's loser is Pip. What's that long stripy thing you've brought, Pip?"),
             PIP(MOOD_WORRIED, "Just a timeline. It's for emotional support."),
             HOST(MOOD_CHEERY, "Adorable. Round one!"),
         },
         "Nobody has won? Nobody has had an undo button."},
    [SCENE_AFTER_CHOICE] =
        {{
             HOST(MOOD_WORRIED, "Funny. I have the strangest feeling that you got that wrong."),
             PIP(MOOD_WORRIED, "Not in this timeline."),
             HOST(MOOD_SMUG,
                  "Sport, then! One ball, one throw, five seconds. The hoop shrank in the wash."),
         },
         "I have never thrown a ball in my life. I only need to have thrown it once."},
    [SCENE_AFTER_HOOP] = {{
                              HOST(MOOD_ANGRY, "First try. How long did you practise for that?"),
                              PIP(MOOD_ANGRY, "Officially? Not at all."),
                              HOST(MOOD_SMUG, "Spelling! You get six seconds. We dropped the "
                                              "keyboard, but most of it went back in."),
                          },
                          "Six seconds is 360 frames, and a frame lasts as long as I like."},
    [SCENE_AFTER_TYPING] =
        {{
             HOST(MOOD_SHOCKED, "I didn't even see your hands move."),
             PIP(MOOD_SHOCKED, "I stopped for a sandwich halfway."),
             HOST(MOOD_SMUG,
                  "Enough of skill. Let's see you outsmart pure luck. Three reels, all alike!"),
         },
         "Luck is just timing that nobody has looked at closely."},
    [SCENE_AFTER_SLOTS] =
        {{
             HOST(MOOD_WORRIED, "That machine has never paid out. We keep the coats in it."),
             PIP(MOOD_ANGRY, "Is that all you've got?"),
             HOST(MOOD_LAUGHING, "Oh, I'm so glad you asked. Bring in the BIG one!"),
         },
         "Why do I say these things? I could rewind it, but it was a good line."},
    [SCENE_AFTER_MEGASLOTS] =
        {{
             HOST(MOOD_ANGRY, "Thirteen reels. THIRTEEN. It's as if you knew how it would end."),
             PIP(MOOD_ANGRY, "I like to read the last page first."),
             HOST(MOOD_SMUG,
                  "Last round: one duck, one bullet. And I'll be keeping my eye on you."),
         },
         "He has only the one eye. It can't be open all the time."},
    [SCENE_AFTER_DUCK] = {{
                              HOST(MOOD_DAZED, "You shot me. On my own show. In my good jacket."),
                              HOST(MOOD_ANGRY,
                                   "It's that stripy thing, isn't it? You've been REWINDING me!"),
                              PIP(MOOD_ANGRY, "Only when you were winning."),
                              HOST(MOOD_LAUGHING, "Then hand it over. Let's see how YOU like it!"),
                          },
                          "If he takes my timeline, he'll have to hold it with something."},
};
