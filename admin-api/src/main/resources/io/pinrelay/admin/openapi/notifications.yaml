tags:
  - name: Notifications
    description: Where your rules' and devices' messages go, and what became of them.

paths:
  /notifications/channels:
    get:
      operationId: readChannels
      x-access: user
      tags: [Notifications]
      summary: See which channels are set up
      responses:
        "200": {$ref: "#/components/responses/Channels"}

  /notifications/channels/push:
    put:
      operationId: usePushTopic
      x-access: user
      tags: [Notifications]
      summary: Send your pushes to an ntfy topic
      description: Pushes that are waiting go there too. The token is never shown again, and is dropped if it is left out.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [url]
              additionalProperties: false
              properties:
                url: {type: string, description: The topic's URL.}
                token: {type: string, description: "Its access token, if it needs one."}
            example: {url: "https://ntfy.example.com/freezer-x7k2"}
      responses:
        "200": {$ref: "#/components/responses/Channels"}
    delete:
      operationId: removePushTopic
      x-access: user
      tags: [Notifications]
      summary: Stop sending pushes to ntfy
      responses:
        "204": {description: There is no topic any more.}

  /notifications/channels/{channel}/test:
    post:
      operationId: testChannel
      x-access: user
      tags: [Notifications]
      summary: Send a test
      description: |
        Makes one attempt, and answers when it is over. A mail goes to your own address, and counts towards the day's.
      parameters:
        - {name: channel, in: path, required: true, schema: {type: string, enum: [push, mail]}, example: mail}
      responses:
        "200":
          description: How it went, also if it failed.
          content:
            application/json:
              schema:
                type: object
                required: [outcome, detail]
                properties:
                  outcome: {$ref: "#/components/schemas/DeliveryOutcome"}
                  detail: {type: string}

  /notifications/log:
    get:
      operationId: readDeliveryLog
      x-access: user
      tags: [Notifications]
      summary: Read the delivery log
      parameters:
        - name: limit
          in: query
          description: The most entries to give.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
          example: 20
      responses:
        "200":
          description: The newest entries, newest first.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [time, id, kind, summary, outcome, detail, times]
                  properties:
                    time: {type: integer}
                    id: {type: string, description: The job's id.}
                    kind: {type: string, enum: [push, mail, webhook, tweet, sms]}
                    summary: {type: string, description: What it was.}
                    outcome: {$ref: "#/components/schemas/DeliveryOutcome"}
                    detail: {type: string, description: "The receiver's answer, or the reason."}
                    times: {type: integer, description: How often the same happened. The time and the id are the latest's.}

components:
  responses:
    Channels:
      description: Each channel, by the settings of the node that answers.
      content:
        application/json:
          schema:
            type: object
            required: [push, topic, mail, webhook, tweet, sms]
            properties:
              push: {$ref: "#/components/schemas/Channel"}
              topic:
                type: [object, "null"]
                description: The ntfy topic that pushes go to.
                properties:
                  url: {type: string, description: Without a password or a query.}
                  hasToken: {type: boolean}
              mail: {$ref: "#/components/schemas/Channel"}
              webhook: {$ref: "#/components/schemas/Channel"}
              tweet: {$ref: "#/components/schemas/Channel"}
              sms: {$ref: "#/components/schemas/Channel"}

  schemas:
    Channel:
      type: object
      required: [ready, handedOff]
      properties:
        ready: {type: boolean}
        problem: {type: [string, "null"], description: Why it is not ready.}
        handedOff: {type: boolean, description: Whether Sidekiq does the sending.}
    DeliveryOutcome: {type: string, enum: [sent, handed off, retrying, failed, not sent]}
