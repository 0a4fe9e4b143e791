tags:
  - name: Tags
    description: A tag is a group of devices. A widget or a rule that is aimed at it acts on each of them.

paths:
  /dashboards/{dashboard}/tags:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: listTags
      x-access: user
      tags: [Tags]
      summary: List a dashboard's tags
      responses:
        "200":
          description: The tags.
          headers: &versioned
            ETag: {$ref: "#/components/headers/DashboardVersion"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Tag"}}
    post:
      operationId: addTag
      x-access: user
      tags: [Tags]
      summary: Add a tag
      description: Without an `id` it gets a free one. An id or a name that is taken gives 409.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Tag"}
            example: {name: Outdoors, deviceIds: [0, 1]}
      responses:
        "201": {$ref: "#/components/responses/Tag"}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/tags/{tag}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/tag"
    get:
      operationId: readTag
      x-access: user
      tags: [Tags]
      summary: Read a tag
      responses:
        "200": {$ref: "#/components/responses/Tag"}
    put:
      operationId: replaceTag
      x-access: user
      tags: [Tags]
      summary: Replace a tag
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Tag"}
            example: {name: Indoors, deviceIds: [1]}
      responses:
        "200": {$ref: "#/components/responses/Tag"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: deleteTag
      x-access: user
      tags: [Tags]
      summary: Delete a tag
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {$ref: "#/components/responses/PartDeleted"}
        "412": {$ref: "#/components/responses/Outdated"}

components:
  parameters:
    tag:
      name: tag
      in: path
      required: true
      description: The tag's id.
      schema: {$ref: "#/components/schemas/TagId"}
      example: 100000

  responses:
    Tag:
      description: The tag.
      headers: *versioned
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Tag", required: [id]}

  schemas:
    TagId: {type: integer, minimum: 100000, maximum: 199999}
    Tag:
      type: object
      properties:
        id: {$ref: "#/components/schemas/TagId"}
        name: {type: string, maxLength: 40}
        deviceIds: {type: array, maxItems: 25, items: {$ref: "#/components/schemas/DeviceId"}}
