tags:
  - name: Audit log
paths:
  /audit:
    get:
      operationId: readAudit
      x-access: admin
      tags: [Audit log]
      summary: Who did what to accounts and to the cluster
      parameters:
        - {name: before, in: query, description: The `next` of the page before., schema: {type: integer, format: int64}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                type: object
                required: [entries, next]
                properties:
                  entries:
                    type: array
                    items:
                      type: object
                      required: [id, time, actor, address, action, subject]
                      properties:
                        id: {type: integer, format: int64}
                        time: {$ref: "#/components/schemas/Time"}
                        actor: {type: string, description: "An e-mail address, with its app in brackets if that is not `Blynk`, or `command line`."}
                        address: {type: [string, "null"], description: The IP address that the actor came from.}
                        action: {type: string, examples: [user.disable]}
                        subject: {type: string}
                  next: {type: [integer, "null"], description: Null on the last page.}
