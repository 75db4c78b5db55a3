"""What is due or running, what waits to be heard, and when a stick must wake.

An `Item` waits in the `Book` until it is due, and then becomes a `Message` there.
"""
