tags:
  - name: Widgets
    description: A pin's stored value is cleared when it gets its first widget, and when it loses its last.

paths:
  /dashboards/{dashboard}/widgets:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: listWidgets
      x-access: user
      tags: [Widgets]
      summary: List a dashboard's widgets
      responses:
        "200":
          description: The widgets.
          headers: &versioned
            ETag: {$ref: "#/components/headers/DashboardVersion"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Widget"}}
    post:
      operationId: addWidget
      x-access: user
      tags: [Widgets]
      summary: Add a widget
      description: Without an `id` it gets a free one; one that is taken gives 409.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Widget", required: [type, width, height]}
            example: {type: GAUGE, label: Temperature, x: 0, y: 1, width: 4, height: 3, deviceId: 0, pinType: VIRTUAL, pin: 2, max: 50}
      responses:
        "201": {$ref: "#/components/responses/Widget"}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/widgets/{widget}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/widget"
    get:
      operationId: readWidget
      x-access: user
      tags: [Widgets]
      summary: Read a widget
      responses:
        "200": {$ref: "#/components/responses/Widget"}
    put:
      operationId: replaceWidget
      x-access: user
      tags: [Widgets]
      summary: Replace a widget
      description: It keeps its type, and its value unless its pin changes.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Widget", required: [type, width, height]}
            example: {type: SLIDER, label: Fan, x: 0, y: 2, width: 8, height: 1, deviceId: 0, pinType: VIRTUAL, pin: 1, max: 100}
      responses:
        "200": {$ref: "#/components/responses/Widget"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: deleteWidget
      x-access: user
      tags: [Widgets]
      summary: Delete a widget
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {$ref: "#/components/responses/PartDeleted"}
        "412": {$ref: "#/components/responses/Outdated"}

components:
  parameters:
    widget:
      name: widget
      in: path
      required: true
      description: The widget's id.
      schema: {type: integer, minimum: 0}
      example: 1

  responses:
    Widget:
      description: The widget.
      headers: *versioned
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Widget", required: [id, type]}

  schemas:
    PinType: {type: string, enum: [VIRTUAL, DIGITAL, ANALOG]}
    PinNumber: {type: integer, maximum: 255, description: -1 is none.}
    TargetId:
      type: integer
      maximum: 2147483647
      description: The id of a device, of a tag (from 100000) or of a `DEVICE_SELECTOR` widget (from 200000).
    WidgetPin:
      type: object
      properties: &pin
        pinType: {$ref: "#/components/schemas/PinType"}
        pin: {$ref: "#/components/schemas/PinNumber"}
        pwmMode: {type: boolean, description: Whether a digital pin is dimmed. It then counts as the analog pin of its number.}
        min: {type: number}
        max: {type: number}
        value:
          type: [string, number]
          description: |
            The pin's value, with a zero character between its fields. It is taken only for a pin that is new to the widget.
            For a `DEVICE_SELECTOR`, the id of the chosen device.
    Widget:
      type: object
      description: Each type has further fields of its own, which are kept as they are given. It may take 20 KiB.
      properties:
        <<: *pin
        id: {type: integer, minimum: 0}
        type:
          type: string
          description: Such as `BUTTON`, `SLIDER`, `LED`, `GAUGE`, `TERMINAL` or `ENHANCED_GRAPH`. An unknown one is kept.
        label: {type: string}
        x: {type: integer}
        "y": {type: integer}
        width: {type: integer}
        height: {type: integer}
        tabId: {type: integer}
        color: {$ref: "#/components/schemas/Color"}
        isDefaultColor: {type: boolean}
        deviceId: {$ref: "#/components/schemas/TargetId"}
        pins: {type: array, description: For a widget with several pins., items: {$ref: "#/components/schemas/WidgetPin"}}
        frequency: {type: integer, description: "For a display, the milliseconds after which the device is asked again. 0 is never."}
