tags:
  - name: Cluster
    description: For admins. A single node is a cluster of one.
paths:
  /nodes:
    get:
      operationId: listNodes
      x-access: admin
      tags: [Cluster]
      summary: List the nodes
      responses:
        "200":
          description: By name. Of the nodes that have had one name, only the latest.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Node"}}
  /nodes/{name}:
    parameters: &node
      - {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/NodeName"}, example: eu-1}
    delete:
      operationId: removeNode
      x-access: admin
      tags: [Cluster]
      summary: Declare a dead node gone
      description: |
        Marks a silent node `down`, so that the others take its accounts. They do that by themselves unless more than
        half have died. A node that is alive is refused with 409.
      responses:
        "204": {description: The node is down.}
  /nodes/{name}/drain:
    parameters: *node
    post:
      operationId: drainNode
      x-access: admin
      tags: [Cluster]
      summary: Have a node hand its accounts to the others
      description: |
        The node fails `/readyz`, and stays empty until it is resumed or restarted. It is drained when `GET /nodes`
        shows it with no accounts. Refused with 409 if no other node is up.
      responses:
        "204": {description: The node begins to drain within three seconds.}
  /nodes/{name}/resume:
    parameters: *node
    post:
      operationId: resumeNode
      x-access: admin
      tags: [Cluster]
      summary: Call a drain off
      description: After ten seconds, the accounts that belong on the node begin to come back.
      responses:
        "204": {description: The node is up.}
  /regions:
    get:
      operationId: listRegions
      x-access: admin
      tags: [Cluster]
      summary: List the regions
      responses:
        "200":
          description: By name. A region exists as long as a node is listed in it.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [name, nodes, up, accounts, connections]
                  properties:
                    name: {type: string}
                    nodes: {type: array, items: {type: string}}
                    up: {type: integer, description: How many of its nodes take accounts.}
                    accounts: {type: integer}
                    connections: {type: integer}
  /users/{email}/home:
    parameters:
      - {name: email, in: path, required: true, schema: {$ref: "#/components/schemas/Email"}, example: alice@example.com}
      - {name: app, in: query, schema: {$ref: "#/components/schemas/AppName"}}
    get:
      operationId: getHome
      x-access: admin
      tags: [Cluster]
      summary: Where an account lives, and where it belongs
      responses:
        "200": {$ref: "#/components/responses/Home"}
    put:
      operationId: moveHome
      x-access: admin
      tags: [Cluster]
      summary: Move an account to a node or a region, for good
      description: |
        Nothing is lost, and its clients reconnect once. The account leaves only while that node or region is away, and
        then comes back. Moving it to a region frees it from a node. The answer comes when it is there; after a 503 the
        move is still made as soon as it can be. A node or region that is not up is refused with 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Either a node or a region.
              minProperties: 1
              maxProperties: 1
              additionalProperties: false
              properties:
                node: {$ref: "#/components/schemas/NodeName"}
                region: {$ref: "#/components/schemas/NodeName"}
            example: {region: eu}
      responses:
        "200": {$ref: "#/components/responses/Home"}
components:
  responses:
    Home:
      description: The account's place in the cluster.
      content:
        application/json:
          schema:
            type: object
            required: [node, region, anchor]
            properties:
              node: {type: [string, "null"], description: Its home. Null if it has none at the moment.}
              region: {type: [string, "null"], description: Where it belongs. Null if it was never used.}
              anchor: {type: [string, "null"], description: "The node that it lives on whenever that is up, if it was moved to one."}
  schemas:
    NodeName:
      type: string
      description: The name of a node or a region, as in its settings.
      pattern: "^[^\\u0000-\\u001f]{1,255}$"
    Node:
      type: object
      required: [name, region, state, silent, accounts, connections, publicHost]
      properties:
        name: {type: string}
        region: {type: string}
        state: {type: string, enum: [up, draining, down]}
        silent:
          type: boolean
          description: Its lease has run out, and nobody has taken over yet. It has died, or cannot reach Postgres.
        accounts: {type: integer, description: How many accounts it is the home of.}
        connections: {type: integer, description: "Clients that are logged in or pass through, as of two seconds ago."}
        publicHost: {type: [string, "null"], description: The name that devices are redirected to.}
