/** Renders results for people and programs. It never knows how a result came about. */
@NullMarked
package dev.fieldproof.report;

import org.jspecify.annotations.NullMarked;
