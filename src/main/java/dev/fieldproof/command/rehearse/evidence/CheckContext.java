package dev.fieldproof.command.rehearse.evidence;

import dev.fieldproof.command.rehearse.copy.LocalCopy;
import dev.fieldproof.command.rehearse.copy.MigrationRunner;
import dev.fieldproof.command.rehearse.plan.Participants;
import dev.fieldproof.command.rehearse.plan.RehearsalPlan;
import dev.fieldproof.command.rehearse.plan.RequiredChecks;
import dev.fieldproof.model.TableConsumer;
import dev.fieldproof.workspace.Pipeline;
import java.util.List;

/** What all of a rehearsal's checks on the copy work with. */
public record CheckContext(
        RehearsalPlan plan,
        RequiredChecks required,
        Participants participants,
        List<TableConsumer> consumers,
        LocalCopy copy,
        Pipeline pipeline,
        MigrationRunner runner) {}
