tags:
  - name: Jobs
    description: For admins. The mail, pushes and webhook calls of all accounts.
paths:
  /jobs:
    get:
      operationId: listQueues
      x-access: admin
      tags: [Jobs]
      summary: Count the jobs of each kind
      responses:
        "200":
          description: One entry for each kind.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [kind, due, later, held, dead, oldest]
                  properties:
                    kind: {$ref: "#/components/schemas/QueueKind"}
                    due: {type: integer, description: Those that wait for a worker.}
                    later: {type: integer, description: Those that wait for a retry or for their time.}
                    held: {type: integer, description: "Those that a worker, the Sidekiq bridge or Kafka has."}
                    dead: {type: integer, description: Those that were given up on.}
                    oldest: {type: [integer, "null"], description: When the oldest that is not dead was queued.}
  /jobs/dead:
    get:
      operationId: listDeadJobs
      x-access: admin
      tags: [Jobs]
      summary: List the jobs that were given up on
      parameters:
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/QueueKind"}, example: webhook}
        - name: email
          in: query
          description: Only this user's.
          schema: {$ref: "#/components/schemas/Email"}
          example: alice@example.com
        - {name: app, in: query, schema: {$ref: "#/components/schemas/AppName"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [time, id, email, kind, summary, reason]
                  properties:
                    time: {type: integer}
                    id: {type: string}
                    email: {type: [string, "null"], description: The account's. Null if that is gone.}
                    kind: {$ref: "#/components/schemas/QueueKind"}
                    summary: {type: string, description: "The job in one line. Of a URL, only the host."}
                    reason: {type: string, description: Why its last attempt failed.}
  /jobs/retry:
    post:
      operationId: retryDeadJobs
      x-access: admin
      tags: [Jobs]
      summary: Queue dead jobs again
      description: Takes those that match every field that is given, of which `ids` or `kind` must be one.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                ids: {type: array, minItems: 1, maxItems: 1000, items: {type: string, pattern: "^[!-~]{1,200}$"}}
                kind: {$ref: "#/components/schemas/QueueKind"}
                email: {$ref: "#/components/schemas/Email"}
                app: {$ref: "#/components/schemas/AppName"}
            example: {kind: webhook, email: alice@example.com}
      responses:
        "200":
          description: They keep their ids.
          content:
            application/json:
              schema:
                type: object
                required: [queued]
                properties:
                  queued: {type: integer, description: How many were found.}
components:
  schemas:
    QueueKind: {type: string, enum: [mail, push, webhook, tweet, sms]}
