// The places among which a particle is ranked: those of its cell, or of its hand.
#ifndef SHADERS_SORT_PLACES_H
#define SHADERS_SORT_PLACES_H

FORMULA span places_for(READS(int, starts), READS(int, hand_starts), sorting s, int cell,
                        int old_place) {
    span places;
    places.first = starts[cell];
    places.end = starts[cell + 1];
    span hands = hands_of(s, places.first, places.end);
    if (hands.end > hands.first) {
        int hand = hand_for(hands, old_place);
        int offset = places.first - hand_starts[hands.first];
        places.first = offset + hand_starts[hand];
        places.end = offset + hand_starts[hand + 1];
    }
    return places;
}

#endif
