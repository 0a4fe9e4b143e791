tags:
  - name: Devices
    description: A device logs in with its token, by any protocol.

paths:
  /dashboards/{dashboard}/devices:
    parameters:
      - $ref: "#/components/parameters/dashboard"
    get:
      operationId: listDevices
      x-access: user
      tags: [Devices]
      summary: List a dashboard's devices
      responses:
        "200":
          description: The devices.
          headers: &versioned
            ETag: {$ref: "#/components/headers/DashboardVersion"}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Device"}}
    post:
      operationId: addDevice
      x-access: user
      tags: [Devices]
      summary: Add a device
      description: Without an `id` it gets a free one; one that is taken gives 409. The answer has its token.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Device"}
            example: {name: Greenhouse, boardType: ESP32}
      responses:
        "201": {$ref: "#/components/responses/Device"}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/devices/{device}:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    get:
      operationId: readDevice
      x-access: user
      tags: [Devices]
      summary: Read a device
      responses:
        "200": {$ref: "#/components/responses/Device"}
    put:
      operationId: replaceDevice
      x-access: user
      tags: [Devices]
      summary: Replace a device
      description: Its token stays, and so do its `pinNames` if they are left out.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Device"}
            example: {name: Shed, boardType: ESP8266}
      responses:
        "200": {$ref: "#/components/responses/Device"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: deleteDevice
      x-access: user
      tags: [Devices]
      summary: Delete a device
      description: It is disconnected, and its token, values and history go with it.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "204": {$ref: "#/components/responses/PartDeleted"}
        "412": {$ref: "#/components/responses/Outdated"}

  /dashboards/{dashboard}/devices/{device}/token:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    post:
      operationId: renewDeviceToken
      x-access: user
      tags: [Devices]
      summary: Replace a device's token
      description: The old one stops working, and the device is disconnected.
      responses:
        "200": {$ref: "#/components/responses/Device"}

  /dashboards/{dashboard}/devices/{device}/events:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
    get:
      operationId: listDeviceEvents
      x-access: user
      tags: [Devices]
      summary: List the events that a device has logged
      responses:
        "200":
          description: Its newest 50, newest first.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/DeviceEvent"}}

  /dashboards/{dashboard}/devices/{device}/pins/{pin}/name:
    parameters:
      - $ref: "#/components/parameters/dashboard"
      - $ref: "#/components/parameters/device"
      - $ref: "#/components/parameters/pin"
    put:
      operationId: namePin
      x-access: user
      tags: [Devices]
      summary: Name a pin
      description: The name then stands for the pin in this API, the device API and MQTT. One that another pin has gives 409.
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              properties:
                name: {$ref: "#/components/schemas/PinName"}
            example: {name: Temperature}
      responses:
        "200": {$ref: "#/components/responses/Device"}
        "412": {$ref: "#/components/responses/Outdated"}
    delete:
      operationId: unnamePin
      x-access: user
      tags: [Devices]
      summary: Take a pin's name away
      parameters:
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200": {$ref: "#/components/responses/Device"}
        "412": {$ref: "#/components/responses/Outdated"}

components:
  responses:
    Device:
      description: The device.
      headers: *versioned
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Device", required: [id, status]}

  schemas:
    Device:
      type: object
      properties:
        id: {$ref: "#/components/schemas/DeviceId"}
        name: {type: string, maxLength: 50}
        boardType: {type: string, description: "A label, such as `ESP32`. `Generic Board` if it is left out."}
        connectionType: {type: string, description: "A label, such as `WI_FI`."}
        pinNames:
          type: object
          description: The names of its pins, by pin.
          additionalProperties: {$ref: "#/components/schemas/PinName"}
        token: {type: string, readOnly: true}
        status: {type: string, enum: [ONLINE, OFFLINE], readOnly: true}
        connectTime: {type: integer, readOnly: true, description: "Its last login. Here and below, 0 is never."}
        disconnectTime: {type: integer, readOnly: true}
        firstConnectTime: {type: integer, readOnly: true}
        dataReceivedAt: {type: integer, readOnly: true, description: When it last wrote a pin.}
        lastLoggedIP: {type: string, readOnly: true}
        hardwareInfo:
          type: object
          readOnly: true
          description: What its firmware has said about itself.
          properties:
            blynkVersion: {type: string, description: The library's version.}
            version: {type: string, description: The firmware's version.}
            boardType: {type: string}
            cpuType: {type: string}
            connectionType: {type: string}
            build: {type: string}
            templateId: {type: string}
            heartbeatInterval: {type: integer, description: In seconds.}
            buffIn: {type: integer, description: "The size of its buffer, in bytes."}
        events: {type: array, readOnly: true, description: Oldest first., items: {$ref: "#/components/schemas/DeviceEvent"}}
    DeviceEvent:
      type: object
      required: [time, code, description, resolvedAt]
      properties:
        time: {type: integer}
        code: {type: string}
        description: {type: string}
        resolvedAt: {type: integer, description: "When the device said that it is over, or 0."}
    PinName:
      type: string
      description: 1 to 50 characters, without `/`, `+`, `#` and the comma, with no space at either end, and unlike `V1`.
