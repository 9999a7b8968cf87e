/** YAML as a tree in which every node knows its place. */
@NullMarked
package dev.fieldproof.yaml;

import org.jspecify.annotations.NullMarked;
