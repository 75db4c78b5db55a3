# A tool of your own for Kai: a Wikipedia lookup whose answer is also a card.
# Save this as a package (https://www.home-assistant.io/docs/configuration/packages/),
# restart Home Assistant, and expose the script to Assist.

rest_command:
  search_wikipedia:
    url: >-
      https://en.wikipedia.org/w/api.php?{{ {
        "action": "query", "format": "json", "formatversion": 2,
        "generator": "search", "gsrsearch": subject, "gsrlimit": 1,
        "prop": "extracts", "exintro": 1, "explaintext": 1, "exsentences": 3,
      } | urlencode }}
    headers:
      # Wikimedia asks every program to say what it is.
      User-Agent: Kai's Wikipedia example (https://github.com/OWNER/kai)
    timeout: 5

script:
  look_up_wikipedia:
    alias: Look up on Wikipedia
    description: Gives the opening of Wikipedia's article on a person, place or thing.
    mode: parallel
    fields:
      subject:
        description: What to look up.
        required: true
        selector:
          text:
    sequence:
      - action: rest_command.search_wikipedia
        data:
          subject: "{{ subject }}"
        response_variable: reply
      - variables:
          answer: >-
            {% if reply.status != 200 %}
              {{ {"error": "Wikipedia could not be reached."} }}
            {% elif "query" not in reply.content %}
              {{ {"error": "Wikipedia has no article on that."} }}
            {% else %}
              {% set page = reply.content.query.pages[0] %}
              {{ {
                "summary": page.extract,
                "card": {"title": page.title, "lines": [page.extract, "Wikipedia, CC BY-SA"]},
              } }}
            {% endif %}
      - stop: The lookup is done.
        response_variable: answer
