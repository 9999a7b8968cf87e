package dev.fieldproof.model;

/** Hears of what the search for a dropped column's values finds, on many threads at once. */
public interface ErasureVisitor {
    void found(ResidualFile file);

    void met(ErasureObstacle obstacle, String name);
}
