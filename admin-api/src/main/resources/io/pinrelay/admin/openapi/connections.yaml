tags:
  - name: Connections
    description: Who is connected, and why a device is not.
paths:
  /dashboards/{dashboard}/devices/{device}/connections:
    get:
      operationId: listDeviceConnections
      x-access: user
      tags: [Connections]
      summary: Why is my device offline?
      description: |
        The device's open connections, and then the last 20 that have ended. If there is none, the board has never
        logged in with this device's token: check the token, the server's name and the port.
      parameters:
        - {name: dashboard, in: path, required: true, schema: {type: integer}, example: 1}
        - {name: device, in: path, required: true, schema: {type: integer}, example: 0}
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Visit"}}
  /connections:
    get:
      operationId: listOwnConnections
      x-access: user
      tags: [Connections]
      summary: Your apps, guests and devices that are logged in
      responses:
        "200": {$ref: "#/components/responses/Connections"}
  /users/{email}/connections:
    get:
      operationId: listUserConnections
      x-access: admin
      tags: [Connections]
      summary: A user's apps, guests and devices that are logged in
      parameters:
        - {name: email, in: path, required: true, schema: {$ref: "#/components/schemas/Email"}, example: alice@example.com}
        - {name: app, in: query, schema: {$ref: "#/components/schemas/AppName"}}
      responses:
        "200": {$ref: "#/components/responses/Connections"}
  /nodes/{name}/connections:
    get:
      operationId: listNodeConnections
      x-access: admin
      tags: [Connections]
      summary: The clients whose accounts live on a node
      description: A client that passes through a node is listed at its home.
      parameters:
        - {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/NodeName"}, example: eu-1}
        - name: after
          in: query
          description: The `next` of the page before.
          schema: {type: integer, minimum: 0, default: 0}
        - name: limit
          in: query
          description: A page ends with the account that reaches this many connections.
          schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
      responses:
        "200":
          description: Older accounts first.
          content:
            application/json:
              schema:
                type: object
                required: [connections, next]
                properties:
                  connections: {type: array, items: {$ref: "#/components/schemas/Connection"}}
                  next: {type: [integer, "null"], description: Null on the last page.}
  /refused-logins:
    get:
      operationId: listRefusedLogins
      x-access: admin
      tags: [Connections]
      summary: The logins that the cluster has refused lately
      description: |
        Refusals that agree in node, address, transport and reason make one entry, and the newest 1,000 entries are
        kept. Those of other nodes come two seconds late. Nothing that a client has sent is kept.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/RefusedLogin"}}
components:
  responses:
    Connections:
      description: Its apps, and then each dashboard's guests and devices.
      content:
        application/json:
          schema: {type: array, items: {$ref: "#/components/schemas/Connection"}}
  schemas:
    Transport:
      type: string
      description: "`tcp` or `tls`, after what runs on it unless that is the Blynk protocol itself, as in `mqtt/tls`."
    Connection:
      type: object
      required: [email, kind, dashboard, device, address, transport, connectedAt, droppedFrames]
      properties:
        email: {type: string, description: The account's.}
        kind: {type: string, enum: [device, app, guest]}
        dashboard: {type: [integer, "null"], description: Null for an app.}
        device: {type: [integer, "null"], description: Null for an app or a guest.}
        address: {type: string}
        transport: {$ref: "#/components/schemas/Transport"}
        connectedAt: {type: integer}
        droppedFrames: {type: integer, description: Messages that were over the quota.}
    Visit:
      type: object
      description: A connection, or several that were alike and began within two minutes of each other.
      required: [connectedAt, endedAt, address, transport, library, reason, droppedFrames, times, firstConnectedAt, advice]
      properties:
        connectedAt: {type: integer, description: Of the last.}
        endedAt: {type: [integer, "null"], description: "Null while it is open, and if its node died."}
        address: {type: string}
        transport: {$ref: "#/components/schemas/Transport"}
        library: {type: [string, "null"], description: The version that the firmware has named.}
        reason:
          type: [string, "null"]
          description: |
            Why it ended; null while it is open. One of `closed_by_client`, `connection_lost`, `heartbeat_missed`,
            `frame_too_big`, `bad_frame`, `slow_reader`, `memory_short`, `redirected`, `account_moved`,
            `too_many_connections`, `token_replaced`, `disabled`, `node_left` and `node_died`. Later releases may add more.
        droppedFrames: {type: integer, description: Messages that were over the quota. That ends no connection.}
        times: {type: integer, description: How many connections this stands for.}
        firstConnectedAt: {type: integer}
        advice: {type: [string, "null"], description: What the device's maker should do. Null if all is well.}
    RefusedLogin:
      type: object
      required: [time, firstTime, times, node, address, transport, reason]
      properties:
        time: {type: integer, description: Of the latest.}
        firstTime: {type: integer}
        times: {type: integer}
        node: {type: string, description: The node that the client came to.}
        address:
          type: [string, "null"]
          description: Null for those past a node's first 50 entries in two seconds, which are only counted.
        transport: {$ref: "#/components/schemas/Transport"}
        reason:
          type: string
          description: |
            `invalid_token`, `wrong_password`, `unknown_user`, `too_many_tries`, `malformed`, `not_allowed` (a password
            without TLS, a disabled user, or closed registration) or `unavailable` (Postgres or the account's node was
            away, the store holds no device yet, an import is unfinished, or a device's user is disabled).
