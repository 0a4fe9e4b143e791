package io.pinrelay.job.sidekiq;

import io.pinrelay.core.jobs.Job;
import java.util.Set;

/** @param kinds the jobs that go to Sidekiq instead of a built-in worker */
public record SidekiqSettings(Set<Job.WorkCase> kinds) {}
