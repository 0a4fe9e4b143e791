# frozen_string_literal: true

# An example worker for Pinrelay's jobs. It prints each as a line of JSON: put your own code in place of `show`.
#
#   REDIS_URL=redis://127.0.0.1:6379 sidekiq -r ./worker.rb
#
# docs/sidekiq.md lists the fields. A job may run twice, with the same `jid`.

require "json"
require "sidekiq"

$stdout.sync = true

module Pinrelay
  class Job
    # Sidekiq 6.3 and later.
    include Sidekiq::Job

    private

    def show(job, what)
      $stdout.write("#{JSON.generate(jid: jid, account: job["account"], device: job["device_name"], **what)}\n")
    end
  end

  class MailJob < Job
    # Whoever reads one in a log can set the account's password.
    ONE_TIME_CODE = /prc_\h+/

    def perform(job)
      show(job, mail: job["to"], subject: job["subject"], body: job["body"].gsub(ONE_TIME_CODE, "(hidden)"))
    end
  end

  class PushJob < Job
    def perform(job)
      show(job, push: job["owner"], message: job["message"])
    end
  end

  # An account chose this address. Keep it from reaching your private network before you call it.
  class WebhookJob < Job
    def perform(job)
      show(job, webhook: "#{job["method"]} #{job["url"]}", headers: job["headers"].to_h, body: job["body"])
    end
  end

  class TweetJob < Job
    def perform(job)
      show(job, tweet: job["message"])
    end
  end

  class SmsJob < Job
    def perform(job)
      show(job, sms: job["to"], message: job["message"])
    end
  end
end
