tags:
  - name: Export

paths:
  /export:
    get:
      operationId: exportData
      x-access: user
      tags: [Export]
      summary: Download all your data
      description: |
        A zip, streamed. It has `account.json`, `notifications/channels.json` and `notifications/log.json`. For each dashboard,
        `dashboards/ID/` has `dashboard.json` with its devices' tokens, `values.json`, and its history as `minutes.csv`,
        `hours.csv` and `days.csv`.
      responses:
        "200":
          description: The zip. One that breaks off ends with a reset connection, and has no directory.
          content:
            application/zip: {}
