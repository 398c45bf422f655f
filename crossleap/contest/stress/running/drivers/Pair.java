package javafx.util;

import java.util.Objects;

/** Solutions written for LeetCode may use this class, with or without importing it. */
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final int ODD_MULTIPLIER = 0x9E3779B1;

    public Pair(K key, V value) {
        super(key, value);
    }

    /** An entry's own hash gives the squares of a board only a few hundred values. */
    @Override
    public int hashCode() {
        return Objects.hashCode(getKey()) * ODD_MULTIPLIER + Objects.hashCode(getValue());
    }
}
