/** @type {(options: object) => void} */
const show = Reflect.get(window, "SwaggerUIBundle");

// Left to itself, it would send the document's address to an online validator.
show({ url: "/api/v1/openapi.json", dom_id: "#document", validatorUrl: null, deepLinking: true });
