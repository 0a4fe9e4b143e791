paths:
  /metrics:
    servers: [{url: /}]
    get:
      operationId: getMetrics
      x-access: admin
      x-without-postgres: true
      tags: [Cluster]
      summary: This node's figures, for Prometheus
      description: |
        Scrape each node, with an admin's API key. A key that was in use here when Postgres went away goes on working.
      responses:
        "200":
          description: Prometheus' text format, version 0.0.4.
          content:
            text/plain:
              schema: {type: string}
